package org.batchdeck.workbench.internal.ui;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.batchdeck.connector.overview.Overview;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.workbench.internal.UtilizationHistory;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** The dataset {@code overview} as headline tiles and cards, with the last day's utilization. */
public final class OverviewView {
    private static final int GAP = 8;
    private static final int LINES_PER_CARD_WIDTH = 12;

    private final Desk desk;
    private final Scroller scroller;
    private final Composite tiles;
    private final Composite cards;
    private final Composite matrices;
    private final Map<String, Chip> headlines = new LinkedHashMap<>();
    private final Map<String, FigureList> sections = new LinkedHashMap<>();

    @Inject
    public OverviewView(Composite parent, Desk desk, Datasets datasets, UtilizationHistory utilization) {
        this.desk = desk;
        Pane pane = new Pane(parent, desk);
        scroller = new Scroller(pane.content(), GAP, GAP);
        tiles = Grids.wide(Grids.grid(scroller.content(), 1, 0, GAP));
        cards = Grids.wide(Grids.grid(scroller.content(), 1, 0, GAP));
        matrices = Grids.wide(Grids.grid(scroller.content(), 1, 0, GAP));
        TimeChart chart = new TimeChart(scroller.content(), desk, new Zoom());
        GridDataFactory.fillDefaults()
                .grab(true, true)
                .hint(1, 7 * Strokes.lineHeight(parent))
                .applyTo(Look.on(Ink.RAISED, chart.control()));
        scroller.frame().addListener(SWT.Resize, event -> arrange());

        feed(pane, (Overview) datasets.get(Overview.ID));
        new Feed<>(
                desk,
                pane.control(),
                Set.of(Part.NODES),
                cluster -> Plot.of(utilization.lastDay(cluster, cluster.now().atZone(desk.zone()))),
                Feed.Receiver.of(plot -> chart.show("Cores allocated, last 24 hours", plot), chart::clear));
    }

    @Focus
    public void focus() {
        scroller.frame().forceFocus();
    }

    /** Each slow source is read apart, so that no tile waits for another. */
    private void feed(Pane pane, Overview overview) {
        Map<FigureSource, List<Figure>> slow = new ConcurrentHashMap<>();
        desk.on(Desk.Change.CLUSTER, pane.control(), slow::clear);
        Feed<Table> all = pane.feed(
                overview.parts(),
                cluster -> overview.given(slow).read(Request.of(cluster, desk.zone())),
                Table::notices,
                this::show);
        for (FigureSource source : overview.slowSources()) {
            new Feed<>(
                    desk,
                    pane.control(),
                    overview.parts(),
                    cluster -> source.figures(cluster, cluster.snapshot(source.parts())),
                    Feed.Receiver.of(
                            figures -> {
                                if (!figures.equals(slow.put(source, figures))) {
                                    all.read();
                                }
                            },
                            () -> slow.remove(source)));
        }
    }

    private void show(Table table) {
        List<Figure> figures = IntStream.range(0, table.size())
                .mapToObj(row -> (Figure) table.source(row))
                .toList();
        Map<String, List<Figure>> bySection = figures.stream()
                .collect(Collectors.groupingBy(Figure::section, LinkedHashMap::new, Collectors.toList()));
        boolean changed = !bySection.keySet().equals(sections.keySet());
        if (changed) {
            Stream.of(tiles, cards, matrices).forEach(Grids::empty);
            headlines.clear();
            sections.clear();
        }
        for (Figure figure : figures) {
            if (figure.headline() != null) {
                FigureList.present(figure, headlines.computeIfAbsent(figure.headline(), this::tile), desk);
            }
        }
        for (List<Figure> section : bySection.values()) {
            changed |= sections.computeIfAbsent(section.getFirst().section(), name -> card(section.getFirst()))
                    .show(section);
        }
        if (changed) {
            arrange();
        }
    }

    private Chip tile(String name) {
        Composite tile = Grids.wide(Look.on(Ink.RAISED, Grids.grid(tiles, 1, GAP, 0)));
        Grids.wide(Chip.text(tile, desk.look(), name).ink(Ink.MUTED));
        return Grids.wide(Chip.text(tile, desk.look(), "").face(Face.HUGE));
    }

    private FigureList card(Figure first) {
        Composite card = Look.on(Ink.RAISED, Grids.grid(first.subject() == null ? cards : matrices, 1, GAP, 4));
        GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(card);
        Chip.text(card, desk.look(), first.section()).face(Face.STRONG);
        FigureList list = new FigureList(card, desk, SWT.RIGHT);
        Grids.wide(list.control());
        return list;
    }

    /** As many cards side by side as fit, in rows of equal length. */
    private void arrange() {
        int fitting = Math.max(1, scroller.frame().getSize().x / (LINES_PER_CARD_WIDTH * Strokes.lineHeight(cards)));
        columns(cards, fitting);
        columns(tiles, fitting + 2);
        scroller.fit();
    }

    private static void columns(Composite grid, int most) {
        int children = Math.max(1, grid.getChildren().length);
        GridLayout layout = (GridLayout) grid.getLayout();
        layout.numColumns = Math.ceilDiv(children, Math.ceilDiv(children, most));
        layout.makeColumnsEqualWidth = true;
    }
}
