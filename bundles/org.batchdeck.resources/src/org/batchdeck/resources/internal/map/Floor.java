package org.batchdeck.resources.internal.map;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.text.NaturalOrder;

/** The racks in natural order, with a cell for every node. Nodes that claim the same slots stand side by side. */
public final class Floor {
    /** No rack is drawn higher, so that one mistyped slot does not shrink the whole map. */
    static final int MOST_SLOTS = 100;
    /** With more nodes side by side, the rack is drawn again for the rest. */
    static final int MOST_LANES = 4;

    private final List<Rack> racks = new ArrayList<>();
    private final Cell[] cells;

    /** @param firstSlot the number of its lowest slot */
    record Rack(String name, int firstSlot, int height, List<Cell> cells) {}

    /** @param level how many slots are below it */
    record Cell(int node, int rack, int level, int size, int lane, int lanes) {}

    public Floor(Survey survey) {
        this(survey.places(), Comparator.comparing(survey::name, NaturalOrder::compare));
    }

    /** @param order of nodes with the same place */
    Floor(List<Racks.Place> places, Comparator<Integer> order) {
        cells = new Cell[places.size()];
        Map<String, List<Integer>> byRack = new TreeMap<>(NaturalOrder::compare);
        byRack.putAll(IntStream.range(0, places.size())
                .boxed()
                .collect(Collectors.groupingBy(node -> places.get(node).rack())));
        byRack.forEach((name, nodes) -> {
            int firstSlot = nodes.stream().anyMatch(node -> places.get(node).slot() == 0) ? 0 : 1;
            List<Cell> loose = new ArrayList<>();
            for (int node : nodes) {
                int level = Math.min(places.get(node).slot() - firstSlot, MOST_SLOTS - 1);
                loose.add(new Cell(node, 0, level, Math.min(places.get(node).size(), MOST_SLOTS - level), 0, 1));
            }
            loose.sort(Comparator.comparingInt(Cell::level).thenComparing(Cell::node, order));
            add(name, firstSlot, loose);
        });
    }

    List<Rack> racks() {
        return racks;
    }

    Cell cellOf(int node) {
        return cells[node];
    }

    /** The lowest of the first rack; -1 when there is none. */
    public int first() {
        return racks.isEmpty() ? -1 : racks.getFirst().cells().getFirst().node();
    }

    /** The next node up (1) or down (-1) in its rack; itself at the end. */
    public int above(int node, int direction) {
        List<Cell> rack = racks.get(cells[node].rack()).cells();
        return rack.get(Math.clamp((long) rack.indexOf(cells[node]) + direction, 0, rack.size() - 1))
                .node();
    }

    /** The node that is nearest in height, so many racks on. */
    public int beside(int node, int racksOn) {
        int rack = Math.clamp((long) cells[node].rack() + racksOn, 0, racks.size() - 1);
        return rack == cells[node].rack()
                ? node
                : Collections.min(
                                racks.get(rack).cells(),
                                Comparator.comparingInt(cell -> Math.abs(cell.level() - cells[node].level())))
                        .node();
    }

    private void add(String name, int firstSlot, List<Cell> loose) {
        List<List<Cell>> parts = new ArrayList<>();
        int next = 0;
        while (next < loose.size()) {
            // A run of cells that overlap; each takes the first lane that is free at its level.
            List<Integer> tops = new ArrayList<>();
            List<Cell> run = new ArrayList<>();
            int top = 0;
            for (; next < loose.size() && (run.isEmpty() || loose.get(next).level() < top); next++) {
                Cell cell = loose.get(next);
                int lane = IntStream.range(0, tops.size())
                        .filter(at -> tops.get(at) <= cell.level())
                        .findFirst()
                        .orElse(tops.size());
                if (lane == tops.size()) {
                    tops.add(0);
                }
                tops.set(lane, cell.level() + cell.size());
                top = Math.max(top, tops.get(lane));
                run.add(new Cell(cell.node(), 0, cell.level(), cell.size(), lane, 0));
            }
            for (Cell cell : run) {
                int part = cell.lane() / MOST_LANES;
                if (part == parts.size()) {
                    parts.add(new ArrayList<>());
                }
                cells[cell.node()] = new Cell(
                        cell.node(),
                        racks.size() + part,
                        cell.level(),
                        cell.size(),
                        cell.lane() % MOST_LANES,
                        Math.min(MOST_LANES, tops.size() - part * MOST_LANES));
                parts.get(part).add(cells[cell.node()]);
            }
        }
        for (List<Cell> part : parts) {
            racks.add(new Rack(
                    name,
                    firstSlot,
                    part.stream()
                            .mapToInt(cell -> cell.level() + cell.size())
                            .max()
                            .orElseThrow(),
                    part));
        }
    }
}
