package org.batchdeck.statistics.internal.graph.ui;

import jakarta.inject.Inject;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.graph.NodeMetricsDataset;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Wall;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** One gauge over time on each node that a filter picks, a page at a time. */
public final class NodeMetricsView {
    private static final int PAGE = 10;
    private static final int TYPING_PAUSE_MILLIS = 250;

    private final Datasets datasets;
    private final Board<Page> board;
    private final Choice metric;
    private final Choice order;
    private final Text filter;
    private final Chip previous;
    private final Chip place;
    private final Chip next;
    private final Wall wall;
    private int first;

    /** @param problem why there are no tiles */
    private record Page(int first, int nodes, List<Wall.Tile> tiles, String problem) {}

    @Inject
    public NodeMetricsView(Composite parent, Desk desk, Datasets datasets, Samples samples) {
        this.datasets = datasets;
        board = new Board<>(parent, desk, samples, "node-metrics.period", this::reader);
        Composite bar = board.bar();
        metric = new Choice(bar, desk, "node-metrics.metric", "", NodeMetricsDataset.METRIC.choices(), () -> turnTo(0));
        order = new Choice(bar, desk, "node-metrics.order", "By ", NodeMetricsDataset.ORDER.choices(), () -> turnTo(0));
        filter = Grids.wide(new Text(bar, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL));
        filter.setMessage("Filter: mean>4 max>60 name:r01*");
        filter.setToolTipText(
                "mean>4 picks by the mean over the period.\nmax>60 picks the nodes with any value above 60, and min<1 those with any below 1.");
        Runnable typed = () -> {
            if (!filter.isDisposed()) {
                turnTo(0);
            }
        };
        filter.addListener(SWT.Modify, event -> event.display.timerExec(TYPING_PAUSE_MILLIS, typed));
        previous = Chip.button(bar, desk.look(), "Previous", () -> turnTo(first - PAGE));
        place = Chip.text(bar, desk.look(), "").ink(Ink.MUTED);
        next = Chip.button(bar, desk.look(), "Next", () -> turnTo(first + PAGE));
        wall = new Wall(board.pane().content(), desk, board.zoom());
        board.start(this::show);
    }

    @Focus
    public void focus() {
        wall.focus();
    }

    private void turnTo(int node) {
        first = Math.max(0, node);
        board.reload();
    }

    private Board.Reader<Page> reader() {
        Gauge gauge = Words.choose("metric", metric.value(), Gauge.class);
        Map<String, String> settings =
                Map.of(NodeMetricsDataset.METRIC.id(), gauge.id(), NodeMetricsDataset.ORDER.id(), order.value());
        String wanted = filter.getText();
        int start = first;
        return (whole, inView, notices) -> {
            Table all = new Tiles(datasets, whole, notices).read(NodeMetricsDataset.ID, settings);
            Table picked;
            try {
                picked = Filter.apply(wanted, all, whole.zone());
            } catch (Fault fault) {
                return new Page(0, 0, List.of(), "The filter is not understood. " + fault.sentence());
            }
            return picked.size() > 0
                    ? page(
                            gauge,
                            picked,
                            Math.min(start, (picked.size() - 1) / PAGE * PAGE),
                            new Tiles(datasets, inView, notices))
                    : new Page(
                            0,
                            0,
                            List.of(),
                            all.size() == 0
                                    ? Panel.of(gauge).absent()
                                    : "The filter leaves out all " + Words.count(all.size(), "node") + ".");
        };
    }

    private static Page page(Gauge gauge, Table picked, int start, Tiles tiles) {
        List<Point> nodes = IntStream.range(start, Math.min(picked.size(), start + PAGE))
                .mapToObj(row -> (Point) picked.source(row))
                .toList();
        Table samples = tiles.samples(Scope.HOST, nodes.stream().map(Point::subject), Stream.of(gauge));
        DoubleFunction<String> words = value -> gauge.unit().format(value, ZoneOffset.UTC);
        List<Wall.Tile> shown = new ArrayList<>();
        for (Point node : nodes) {
            Plot plot = Panel.of(gauge).plot(samples, node.subject()).orElse(null);
            shown.add(new Wall.Tile(
                    Words.oneLine(node.subject()) + ": " + gauge.label(),
                    plot == null
                            ? "This was not measured in the time zoomed in on."
                            : "Over the period: mean " + words.apply(node.mean()) + ", from " + words.apply(node.min())
                                    + " to " + words.apply(node.max()),
                    plot));
        }
        return new Page(start, picked.size(), shown, "");
    }

    private void show(Page page) {
        first = page.first;
        previous.setVisible(first > 0);
        next.setVisible(first + PAGE < page.nodes);
        place.text(
                page.nodes == 0
                        ? ""
                        : String.format(
                                Locale.ROOT, "%,d–%,d of %,d", first + 1, first + page.tiles.size(), page.nodes));
        board.bar().layout();
        if (page.tiles.isEmpty()) {
            board.pane().instead().say(Tone.NEUTRAL, "No nodes", page.problem);
        } else {
            wall.show(page.tiles);
        }
    }
}
