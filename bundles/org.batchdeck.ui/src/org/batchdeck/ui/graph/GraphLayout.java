package org.batchdeck.ui.graph;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where a network's boxes and lines stand, in lines of text, with the centre's middle at 0, 0. Any thread may make one. */
public final class GraphLayout {
    static final double WIDTH = 11.5;
    static final double HEIGHT = 2.3;
    private static final double PITCH = WIDTH + 2.8;
    private static final double GAP = 0.35;
    private static final int MOST_OF_A_GROUP = 8;

    private final Network network;
    private final List<Box> boxes = new ArrayList<>();
    private final List<Line> lines = new ArrayList<>();

    /** @param folded the vertices that it stands for, if it is a fold */
    record Box(Network.Vertex vertex, List<Network.Vertex> folded, double x, double y) {
        String key() {
            return vertex.key();
        }

        boolean contains(double atX, double atY) {
            return Math.abs(atX - x) <= WIDTH / 2 && Math.abs(atY - y) <= HEIGHT / 2;
        }
    }

    record Spot(double x, double y) {}

    /** @param way the middles of the places that it joins, one in each layer from its start to its end */
    record Line(Network.Edge edge, List<Spot> way) {}

    /** A place in a layer: for a box, or for lines that pass through. */
    private static final class Slot {
        private final int layer;
        private final double height;
        private final String group;
        private final Set<Slot> neighbours = new LinkedHashSet<>();
        private double y;

        Slot(int layer, double height, String group) {
            this.group = group;
            this.layer = layer;
            this.height = height;
        }

        Spot spot() {
            return new Spot(layer * PITCH, y);
        }

        double pullOf(int other) {
            return neighbours.stream()
                    .filter(one -> one.layer == other)
                    .mapToDouble(one -> one.y)
                    .average()
                    .orElse(y);
        }
    }

    public GraphLayout(Network network) {
        this.network = network;
        Map<String, Integer> layers = Layers.of(network);
        Map<String, String> standIns = new HashMap<>();
        List<Box> unplaced = folded(layers, standIns);
        Map<List<Object>, Slot> slots = new LinkedHashMap<>();
        unplaced.forEach(box -> slots.put(
                List.of(box.key()), new Slot((int) box.x(), HEIGHT, box.vertex().group())));
        Map<Network.Edge, List<Slot>> ways = new LinkedHashMap<>();
        for (Network.Edge edge : network.edges()) {
            String from = standIns.getOrDefault(edge.from(), edge.from());
            String to = standIns.getOrDefault(edge.to(), edge.to());
            if (slots.get(List.<Object>of(from)) instanceof Slot start
                    && slots.get(List.<Object>of(to)) instanceof Slot end
                    && start.layer != end.layer) {
                boolean own = from.equals(edge.from()) && to.equals(edge.to());
                ways.computeIfAbsent(
                        new Network.Edge(from, to, own ? edge.why() : "", edge.broken()),
                        joined -> way(start, end, Math.abs(start.layer) < Math.abs(end.layer) ? from : to, slots));
            }
        }
        arrange(slots.values().stream()
                .collect(Collectors.groupingBy(
                        slot -> slot.layer, TreeMap::new, Collectors.toCollection(ArrayList::new))));
        for (Box box : unplaced) {
            Spot spot = Objects.requireNonNull(slots.get(List.<Object>of(box.key())))
                    .spot();
            boxes.add(new Box(box.vertex(), box.folded(), spot.x(), spot.y()));
        }
        ways.forEach((edge, way) ->
                lines.add(new Line(edge, way.stream().map(Slot::spot).toList())));
    }

    String centre() {
        return network.centre();
    }

    List<Box> boxes() {
        return boxes;
    }

    List<Line> lines() {
        return lines;
    }

    Optional<Box> box(@Nullable String key) {
        return boxes.stream().filter(box -> box.key().equals(key)).findFirst();
    }

    /** The box next above or below this one, or else the nearest in the next layer that way. */
    Box beside(Box from, int right, int down) {
        return boxes.stream()
                .filter(box -> right == 0
                        ? box.x() == from.x() && (box.y() - from.y()) * down > 0
                        : (box.x() - from.x()) * right > 0)
                .min(Comparator.<Box>comparingDouble(box -> Math.abs(box.x() - from.x()))
                        .thenComparingDouble(box -> Math.abs(box.y() - from.y())))
                .orElse(from);
    }

    /** Why it is joined to its neighbours on the centre's side. */
    List<String> reasonsFor(Box box) {
        return lines.stream()
                .map(Line::edge)
                .filter(edge -> box.x() != 0 && box.key().equals(box.x() < 0 ? edge.from() : edge.to()))
                .map(Network.Edge::why)
                .filter(why -> !why.isEmpty())
                .distinct()
                .toList();
    }

    /** The boxes, with their layers as x. Each vertex that is folded gets its fold as its stand-in. */
    private List<Box> folded(Map<String, Integer> layers, Map<String, String> standIns) {
        record Crowd(int layer, String group) {}
        Map<Crowd, List<Network.Vertex>> crowds = new LinkedHashMap<>();
        network.vertices().stream()
                .filter(vertex -> layers.containsKey(vertex.key()))
                .forEach(vertex -> crowds.computeIfAbsent(
                                new Crowd(layers.getOrDefault(vertex.key(), 0), vertex.group()),
                                key -> new ArrayList<>())
                        .add(vertex));
        List<Box> kept = new ArrayList<>();
        crowds.forEach((crowd, all) -> {
            int shown = all.size() <= MOST_OF_A_GROUP ? all.size() : MOST_OF_A_GROUP - 2;
            all.subList(0, shown).forEach(vertex -> kept.add(new Box(vertex, List.of(), crowd.layer(), 0)));
            List<Network.Vertex> rest = all.subList(shown, all.size());
            if (!rest.isEmpty()) {
                String key = "\0" + crowd;
                rest.forEach(vertex -> standIns.put(vertex.key(), key));
                kept.add(new Box(
                        new Network.Vertex(
                                key,
                                String.format(Locale.ROOT, "and %,d more", rest.size()),
                                crowd.group(),
                                "Show the rows",
                                null),
                        rest,
                        crowd.layer(),
                        0));
            }
        });
        return kept;
    }

    /** Lines that skip layers pass between the boxes, and those of one vertex nearer the centre do so together. */
    private static List<Slot> way(Slot start, Slot end, String inner, Map<List<Object>, Slot> slots) {
        List<Slot> way = new ArrayList<>(List.of(start));
        int step = Integer.signum(end.layer - start.layer);
        for (int layer = start.layer + step; layer != end.layer; layer += step) {
            Slot lane = new Slot(layer, GAP, "\0" + inner);
            way.add(slots.computeIfAbsent(List.of(inner, layer), key -> lane));
        }
        way.add(end);
        for (int at = 1; at < way.size(); at++) {
            way.get(at).neighbours.add(way.get(at - 1));
            way.get(at - 1).neighbours.add(way.get(at));
        }
        return way;
    }

    /** From the centre outwards, each layer takes the order of its neighbours in the one before, which spares crossings. A group stays together. */
    private static void arrange(Map<Integer, List<Slot>> columns) {
        for (int layer : columns.keySet().stream()
                .sorted(Comparator.comparingInt(Math::abs))
                .toList()) {
            List<Slot> column = columns.getOrDefault(layer, new ArrayList<>());
            ToDoubleFunction<Slot> pull = slot -> slot.pullOf(layer - Integer.signum(layer));
            Map<String, Double> ofGroup = column.stream()
                    .collect(Collectors.groupingBy(slot -> slot.group, Collectors.averagingDouble(pull)));
            column.sort(Comparator.<Slot>comparingDouble(slot -> ofGroup.getOrDefault(slot.group, 0.0))
                    .thenComparing(slot -> slot.group)
                    .thenComparingDouble(pull));
            double top = (GAP
                            - column.stream()
                                    .mapToDouble(slot -> slot.height + GAP)
                                    .sum())
                    / 2;
            for (Slot slot : column) {
                slot.y = top + slot.height / 2;
                top += slot.height + GAP;
            }
        }
    }
}
