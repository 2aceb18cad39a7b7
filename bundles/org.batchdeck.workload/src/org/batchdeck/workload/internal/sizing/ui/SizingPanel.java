package org.batchdeck.workload.internal.sizing.ui;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Form;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Face;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.look.Scroller;
import org.batchdeck.ui.look.Strokes;
import org.batchdeck.ui.table.DataTable;
import org.batchdeck.workload.internal.sizing.Recorded;
import org.batchdeck.workload.internal.sizing.Replayed;
import org.batchdeck.workload.internal.sizing.SizingSetting;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The settings of a replay, and beside them its result, which follows each key stroke. */
final class SizingPanel {
    private static final int GAP = 8;
    private static final int FORM_LINES = 19;
    private static final List<String> FIGURES = List.of("run", "core-hours", "memory-gib-hours", "cost");
    private static final String SEARCH = "Find Cheapest Settings";

    private final Desk desk;
    private final Composite frame;
    private final Scroller settings;
    private final Form form;
    private final Chip search;
    private final Composite tiles;
    private final Label remarks;
    private final TimeChart cores;
    private final TimeChart memory;
    private final DataTable moves;
    private final Latest<Replayed> replays;
    private final Latest<Map<SizingSetting, String>> searches;
    private @Nullable Recorded run;

    SizingPanel(Composite parent, Desk desk) {
        this.desk = desk;
        Look look = desk.look();
        frame = Grids.grid(parent, 2, 4, GAP);
        Composite left = Grids.grid(frame, 1, 0, 4);
        GridDataFactory.fillDefaults()
                .grab(false, true)
                .hint(FORM_LINES * Strokes.lineHeight(frame), 1)
                .applyTo(left);
        search = Look.on(Ink.WINDOW, Chip.button(left, look, SEARCH, this::search));
        settings = new Scroller(left, 0, 0);
        Grids.filling(settings.frame());
        form = new Form(
                settings.content(),
                look,
                Stream.of(SizingSetting.values()).map(this::field).toList(),
                this::replay);
        Grids.wide(form.control());

        Composite right = Grids.filling(Grids.grid(frame, 1, 0, 4));
        tiles = Grids.wide(Look.on(Ink.RAISED, Grids.grid(right, FIGURES.size() + 1, 6, GAP)));
        remarks = Grids.wide(look.paragraph(right, Ink.WARNING, ""));
        Pages pages = new Pages(right, look, List.of("Size over time", "Each move"));
        GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(pages.control());
        Composite charts = pages.page("Size over time");
        charts.setLayout(new FillLayout(SWT.VERTICAL));
        Zoom zoom = new Zoom();
        cores = TimeChart.compact(charts, desk, zoom);
        memory = TimeChart.compact(charts, desk, zoom);
        pages.page("Each move").setLayout(new FillLayout());
        moves = new DataTable(pages.page("Each move"), desk, "moves", "job.moves", List.of());
        replays = new Latest<>(desk, frame, this::show, this::failed);
        searches = new Latest<>(desk, frame, this::found, this::failed);
    }

    void show(Recorded recorded) {
        run = recorded;
        replay();
    }

    private FormField field(SizingSetting setting) {
        FormField field = FormField.of(setting, desk.cluster(), desk.zone()).startingAs(setting.usual());
        return setting == SizingSetting.CATALOGUE
                ? field.entered(FormField.Kind.FILE_TO_READ)
                : setting == SizingSetting.MACHINES
                        ? field.offering(setting.description().choices())
                        : field;
    }

    private Map<SizingSetting, String> typed() {
        FormValues values = form.values();
        Map<SizingSetting, String> typed = new HashMap<>(values.typed(SizingSetting.class));
        typed.computeIfPresent(
                SizingSetting.CATALOGUE,
                (setting, text) ->
                        text.isEmpty() ? text : values.path(setting.id()).toString());
        return typed;
    }

    private void replay() {
        if (run instanceof Recorded recorded) {
            form.check();
            settings.fit();
            searches.abandon();
            search.text(SEARCH);
            Map<SizingSetting, String> typed = typed();
            replays.run(() -> recorded.replay(typed));
        }
    }

    private void search() {
        if (run instanceof Recorded recorded) {
            search.text("Searching…");
            Map<SizingSetting, String> typed = typed();
            searches.run(() -> recorded.cheapest(typed));
        }
    }

    private void found(Map<SizingSetting, String> best) {
        form.fill(
                Map.of(),
                best.entrySet().stream()
                        .collect(Collectors.toMap(one -> one.getKey().id(), Map.Entry::getValue)));
    }

    private void failed(Fault fault) {
        search.text(SEARCH);
        remark(
                Ink.BAD,
                fault.sentence()
                        + (tiles.getChildren().length > 0 ? " What is shown is for the settings before." : ""));
    }

    private void show(Replayed replayed) {
        Table summary = replayed.summary();
        Grids.empty(tiles);
        double saving = summary.value(0, "saving") instanceof Double share ? share : 0;
        tile(
                saving < 0 ? "Costs more" : "Saves",
                Unit.RATIO.format(Math.abs(saving), desk.zone()),
                "with " + Words.count(replayed.moves().size(), "move"));
        for (String id : FIGURES) {
            Column column = summary.columns().get(summary.indexOf(id));
            Object was = summary.value(0, "original-" + id);
            tile(
                    column.label(),
                    column.unit().format(summary.value(0, id), desk.zone()),
                    was == null ? "unknown" : "was " + column.unit().format(was, desk.zone()));
        }
        cores.show("Cores", plot(replayed.sizes(), "cores"));
        memory.show("Memory", plot(replayed.sizes(), "memory"));
        moves.show(replayed.moves());
        remark(
                Ink.WARNING,
                summary.notices().stream()
                        .filter(notice -> notice.kind() != Notice.Kind.DEMO)
                        .map(Notice::sentence)
                        .collect(Collectors.joining(" ")));
    }

    private void tile(String label, String figure, String under) {
        Composite tile = Grids.wide(Grids.grid(tiles, 1, 0, 0));
        Grids.wide(Chip.text(tile, desk.look(), label).face(Face.SMALL).ink(Ink.MUTED));
        Grids.wide(Chip.text(tile, desk.look(), figure).face(Face.TITLE));
        Grids.wide(Chip.text(tile, desk.look(), under).face(Face.SMALL).ink(Ink.MUTED));
    }

    private void remark(Ink ink, String text) {
        Look.in(ink, remarks).setText(Look.literal(text));
        Grids.show(remarks, !text.isEmpty());
        frame.layout(true, true);
    }

    private static Plot plot(Table sizes, String resource) {
        return Plot.ofColumns(
                        sizes,
                        sizes.columns().get(sizes.indexOf(resource + "-used")),
                        List.of(resource, resource + "-used", "original-" + resource),
                        Plot.Shape.LINES)
                .map(series -> series.name().startsWith("Original")
                        ? series.asComparison().in(Hue.of(Tone.NEUTRAL))
                        : series);
    }
}
