package org.batchdeck.policies.internal.trial.ui;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Words;
import org.batchdeck.policies.internal.trial.Contrast;
import org.batchdeck.policies.internal.trial.TrialTable;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.LazyPage;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Pages;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The pages of a comparison. Each is built when it is first shown. */
final class ContrastPages {
    private static final String SUMMARY = "Summary";
    private static final String MOVERS = "Greatest changes in mean wait";
    private static final List<String> MEASURES =
            List.of("CPU allocated", "CPU used", "Memory allocated", "Memory used");
    private final Desk desk;
    private final Zoom zoom = new Zoom();
    private final Pages pages;
    private final List<Consumer<Contrast>> built = new ArrayList<>();
    private @Nullable Contrast shown;

    ContrastPages(Composite parent, Desk desk) {
        this.desk = desk;
        Map<String, Function<Composite, Consumer<Contrast>>> makers = new LinkedHashMap<>();
        makers.put(SUMMARY, page -> new Summary(page, desk, zoom)::show);
        makers.put("Over time", this::overTime);
        makers.put("Distribution", this::distribution);
        makers.put("Who wins and loses", this::winners);
        makers.put("All figures", page -> table(page, TrialTable.COMPARISON, Contrast::figures));
        makers.put(
                "Against reality",
                page -> noted(
                        page,
                        TrialTable.FIDELITY,
                        Contrast::fidelity,
                        contrast ->
                                "What really happened, against the replay of the unedited policy at the real load. Distrust a difference that is smaller than this error."));
        makers.put(
                "Not modelled",
                page -> noted(
                        page,
                        TrialTable.UNMODELLED,
                        Contrast::unmodelled,
                        contrast -> contrast.unmodelled().size() == 0
                                ? "The replay passes over no setting, limit or reservation that it knows of."
                                : "The replay passes over these."));
        pages = new Pages(parent, desk.look(), List.copyOf(makers.keySet()));
        ((GridLayout) pages.control().getLayout()).marginTop = 5;
        makers.forEach((name, maker) -> LazyPage.fill(pages.page(name), desk, page -> {
            Consumer<Contrast> content = maker.apply(Grids.grid(page, 1, 0, 0));
            built.add(content);
            Optional.ofNullable(shown).ifPresent(content);
        }));
        pages.show(SUMMARY);
    }

    void show(Contrast contrast) {
        shown = contrast;
        zoom.reset();
        built.forEach(page -> page.accept(contrast));
    }

    void showSummary() {
        pages.show(SUMMARY);
    }

    private Consumer<Contrast> overTime(Composite page) {
        List<Map.Entry<String, String>> all = List.of(
                Map.entry("Jobs waiting", "waiting"),
                Map.entry("Jobs running", "running"),
                Map.entry("Utilization", "utilization"),
                Map.entry("CPU imbalance, in points", "cpu-used-standard-deviation"));
        Composite grid = even(page, 2);
        List<Chart> charts = all.stream().map(unused -> chart(grid)).toList();
        return contrast -> IntStream.range(0, all.size())
                .forEach(at -> charts.get(at)
                        .show(
                                all.get(at).getKey(),
                                ContrastCharts.course(
                                        contrast.series(), all.get(at).getValue())));
    }

    private Consumer<Contrast> distribution(Composite page) {
        Composite bar = Grids.wide(Grids.grid(page, 2, 0, 8));
        Choice measure = new Choice(
                bar,
                desk,
                "what-if.measure",
                "Nodes by ",
                MEASURES,
                () -> Optional.ofNullable(shown).ifPresent(this::show));
        Chip note = Grids.wide(Chip.text(bar, desk.look(), "").ink(Ink.MUTED));
        Composite grid = even(page, 3);
        Chart mean = chart(grid);
        Composite sides = Grids.grid(grid, 1, 0, 0);
        GridDataFactory.fillDefaults().grab(true, true).span(2, 1).hint(1, 1).applyTo(sides);
        Chart current = chart(sides);
        Chart edited = chart(sides);
        return contrast -> {
            String id = Words.id(measure.value().replace(' ', '-'));
            boolean known = DoubleStream.of(ContrastCharts.values(contrast.series(), "edited-" + id + "-mean"))
                    .anyMatch(Double::isFinite);
            note.text(
                    known
                            ? "P0 is under 10% full, and P9 is 90% or more."
                            : "This is unknown for the nodes of this machine.");
            Grids.show(grid, known);
            mean.show("On average", ContrastCharts.meanTenths(contrast.series(), id));
            current.show(ContrastCharts.CURRENT, ContrastCharts.tenths(contrast.series(), ContrastCharts.CURRENT, id));
            edited.show(ContrastCharts.EDITED, ContrastCharts.tenths(contrast.series(), ContrastCharts.EDITED, id));
        };
    }

    private Consumer<Contrast> winners(Composite page) {
        List<String> kinds = List.of("account", "user", "size");
        Pages forms = new Pages(page, desk.look(), List.of(MOVERS, "Table of all"));
        Grids.filling(forms.control());
        Composite grid = even(forms.page(MOVERS), kinds.size());
        List<Chart> charts = kinds.stream().map(unused -> chart(grid)).toList();
        return table(forms.page("Table of all"), TrialTable.WINNERS, Contrast::winners)
                .andThen(contrast -> IntStream.range(0, kinds.size())
                        .forEach(at -> charts.get(at)
                                .show(
                                        "By " + kinds.get(at).replace("size", "cores"),
                                        ContrastCharts.movers(contrast.winners(), kinds.get(at)))));
    }

    private Consumer<Contrast> noted(
            Composite page, TrialTable which, Function<Contrast, Table> rows, Function<Contrast, String> words) {
        Chip note = Grids.wide(Chip.text(Grids.wide(Grids.grid(page, 1, 6, 0)), desk.look(), "")
                .ink(Ink.MUTED)
                .wrapping());
        Composite rest = Grids.filling(Grids.grid(page, 1, 0, 0));
        return table(rest, which, rows).andThen(contrast -> {
            note.text(words.apply(contrast));
            Grids.show(rest, rows.apply(contrast).size() > 0);
        });
    }

    private Consumer<Contrast> table(Composite page, TrialTable which, Function<Contrast, Table> rows) {
        DataTable table = new DataTable(page, desk, which.dataset(), which.dataset(), which.presets());
        Grids.filling(table.control());
        return contrast -> {
            Table all = rows.apply(contrast);
            // A first column always shows, and a figure's id only repeats its label.
            table.show(all.columns(all.columns().stream()
                    .map(Column::id)
                    .filter(id -> !id.equals("metric"))
                    .toList()));
        };
    }

    private Chart chart(Composite parent) {
        Chart chart = TimeChart.compact(parent, desk, zoom);
        GridDataFactory.fillDefaults().grab(true, true).hint(1, 1).applyTo(chart.control());
        return chart;
    }

    private static Composite even(Composite parent, int columns) {
        Composite grid = Grids.filling(Grids.grid(parent, columns, 0, 4));
        ((GridLayout) grid.getLayout()).makeColumnsEqualWidth = true;
        return grid;
    }
}
