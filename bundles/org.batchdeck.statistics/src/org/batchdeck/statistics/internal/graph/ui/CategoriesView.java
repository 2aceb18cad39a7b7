package org.batchdeck.statistics.internal.graph.ui;

import jakarta.inject.Inject;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.graph.CategoriesDataset;
import org.batchdeck.statistics.internal.sampling.Category;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;

/** The nodes by category over time, beside the tree of categories with their means. */
public final class CategoriesView {
    private static final String FOLDED = "node-categories.folded";
    private static final int INDENT = 14;

    private final Desk desk;
    private final Datasets datasets;
    private final Board<Shown> board;
    private final Composite tree;
    private final TimeChart chart;
    private final Set<Category> folded = EnumSet.noneOf(Category.class);
    private final Map<Category, List<Chip>> lines = new EnumMap<>(Category.class);

    private record Shown(Plot plot, List<CategoriesDataset.Row> means) {}

    @Inject
    public CategoriesView(Composite parent, Desk desk, Datasets datasets, Samples samples) {
        this.desk = desk;
        this.datasets = datasets;
        List<String> remembered = Words.items(desk.memory().get(FOLDED, ""));
        Stream.of(Category.values())
                .filter(group -> !group.isLeaf() && remembered.contains(group.id()))
                .forEach(folded::add);
        board = new Board<>(parent, desk, samples, "node-categories.period", this::reader);
        Composite halves = Grids.grid(board.pane().content(), 2, 0, 0);
        tree = Grids.grid(halves, 3, 10, 6);
        GridDataFactory.fillDefaults().applyTo(tree);
        Stream.of("Category", "Mean", "Share")
                .forEach(heading -> GridDataFactory.fillDefaults()
                        .applyTo(Chip.text(tree, desk.look(), heading)
                                .face(Face.SMALL)
                                .ink(Ink.MUTED)
                                .aligned(heading.equals("Category") ? SWT.LEFT : SWT.RIGHT)));
        Stream.of(Category.values()).forEach(this::addLine);
        chart = new TimeChart(halves, desk, board.zoom());
        Grids.filling(chart.control());
        arrange();
        board.start(this::show);
    }

    @Focus
    public void focus() {
        chart.focus();
    }

    private void addLine(Category category) {
        Chip name = Chip.text(tree, desk.look(), category.label());
        if (!category.isLeaf()) {
            name.face(Face.STRONG).ink(Ink.TEXT).action(() -> toggle(category));
        }
        long depth = Stream.of(Category.values())
                .filter(other -> other != category && other.holds(category))
                .count();
        GridDataFactory.fillDefaults().indent((int) depth * INDENT, 0).applyTo(name);
        lines.put(category, List.of(name, number(), number()));
    }

    private Chip number() {
        Chip chip = Chip.text(tree, desk.look(), "").aligned(SWT.RIGHT);
        GridDataFactory.fillDefaults().applyTo(chip);
        return chip;
    }

    private void toggle(Category group) {
        if (!folded.remove(group)) {
            folded.add(group);
        }
        desk.memory().put(FOLDED, foldedIds());
        arrange();
        board.ask();
    }

    private void arrange() {
        List<Category> open = Category.unfolded(folded);
        lines.forEach((category, chips) -> {
            chips.getFirst()
                    .text((category.isLeaf() ? "" : folded.contains(category) ? "▸ " : "▾ ") + category.label());
            chips.forEach(chip -> Grids.show(chip, open.contains(category)));
        });
    }

    private String foldedIds() {
        return folded.stream().map(Category::id).collect(Collectors.joining(","));
    }

    private Board.Reader<Shown> reader() {
        Map<String, String> settings = Map.of(CategoriesDataset.FOLD.id(), foldedIds());
        return (whole, inView, notices) -> {
            Tiles tiles = new Tiles(datasets, inView, notices);
            Table means = tiles.read(CategoriesDataset.ID, Map.of(Window.STEP.id(), Window.WHOLE));
            return new Shown(
                    Plot.of(tiles.read(CategoriesDataset.ID, settings))
                            .as(Plot.Shape.AREAS)
                            .map(CategoriesView::dressed),
                    IntStream.range(0, means.size())
                            .mapToObj(row -> (CategoriesDataset.Row) means.source(row))
                            .toList());
        };
    }

    private void show(Shown shown) {
        chart.show("Nodes by category", shown.plot);
        lines.forEach((category, chips) -> {
            List<CategoriesDataset.Row> own = shown.means.stream()
                    .filter(row -> category.holds(row.category()))
                    .toList();
            Double nodes = own.isEmpty()
                    ? null
                    : own.stream().mapToDouble(CategoriesDataset.Row::nodes).sum();
            chips.get(1).text(Unit.NUMBER.format(nodes, desk.zone()));
            chips.get(2)
                    .text(Unit.RATIO.format(
                            Totals.ratio(
                                    nodes,
                                    shown.means.stream()
                                            .mapToDouble(CategoriesDataset.Row::nodes)
                                            .sum()),
                            desk.zone()));
        });
        tree.requestLayout();
    }

    private static Series dressed(Series series) {
        Category category = Words.choose("category", series.name(), Category.class);
        return new Series(category.label(), series.values())
                .in(
                        switch (category) {
                            case IN_SERVICE, ACTIVE -> Hue.of(Tone.ACTIVE);
                            case RESERVED -> Hue.of(Tone.WAITING);
                            case IDLE -> Hue.of(Tone.GOOD);
                            case MAINTENANCE -> Hue.of(Tone.WARNING);
                            case OUT_OF_SERVICE, FAILURE, OTHER_FAILURE -> Hue.of(Tone.BAD);
                            case HARDWARE_FAILURE -> Hue.of(3);
                            case SOFTWARE_FAILURE -> Hue.of(4);
                            case UNKNOWN -> Hue.of(Tone.NEUTRAL);
                        });
    }
}
