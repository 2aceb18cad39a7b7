package org.batchdeck.statistics.internal.graph.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.statistics.internal.graph.SubjectsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Wall;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The graph tree, beside the graphs that are selected in it. */
public final class GraphsView {
    private static final int MOST_GRAPHS = 36;

    private final Datasets datasets;
    private final Board<Shown> board;
    private final Chip hint;
    private final GraphTree tree;
    private final Wall wall;
    private String cluster;

    private record Shown(List<Branch.Thing> things, List<Wall.Tile> tiles, boolean cut) {}

    @Inject
    public GraphsView(Composite parent, Desk desk, Datasets datasets, Samples samples) {
        this.datasets = datasets;
        board = new Board<>(parent, desk, samples, "graphs.period", this::reader);
        hint = Grids.wide(Chip.text(board.bar(), desk.look(), "").ink(Ink.MUTED).aligned(SWT.RIGHT));
        SashForm halves = new SashForm(board.pane().content(), SWT.HORIZONTAL);
        tree = new GraphTree(halves, board::ask);
        wall = new Wall(halves, desk, board.zoom());
        halves.setWeights(26, 74);
        cluster = desk.cluster().name();
        desk.on(Desk.Change.CLUSTER, halves, () -> {
            // A past moment of the same cluster has the same hosts.
            if (!cluster.equals(desk.cluster().name())) {
                cluster = desk.cluster().name();
                tree.chooseCluster();
            }
        });
        board.start(shown -> {
            tree.show(shown.things);
            wall.show(shown.tiles);
            hint.text(
                    shown.cut
                            ? "Only the first " + MOST_GRAPHS + " graphs are shown"
                            : "Ctrl+click adds a graph; dragging over one zooms all");
        });
    }

    @Focus
    public void focus() {
        tree.focus();
    }

    private Board.Reader<Shown> reader() {
        List<Branch.Leaf> leaves = tree.chosen().stream()
                .flatMap(Branch::leaves)
                .distinct()
                .limit(MOST_GRAPHS + 1)
                .toList();
        return (whole, inView, notices) -> {
            Table sampled = datasets.read(SubjectsDataset.ID, Request.of(whole.onlyCluster(), whole.zone()));
            List<Branch.Thing> things = IntStream.range(0, sampled.size())
                    .mapToObj(row -> (SubjectsDataset.Row) sampled.source(row))
                    .map(row -> new Branch.Thing(row.scope(), row.name(), row.head()))
                    .toList();
            return new Shown(
                    things,
                    new Tiles(datasets, inView, notices)
                            .of(leaves.stream().limit(MOST_GRAPHS).toList()),
                    leaves.size() > MOST_GRAPHS);
        };
    }
}
