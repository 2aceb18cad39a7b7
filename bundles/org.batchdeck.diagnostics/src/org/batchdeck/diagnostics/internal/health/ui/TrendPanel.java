package org.batchdeck.diagnostics.internal.health.ui;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.diagnostics.internal.health.Trend;
import org.batchdeck.diagnostics.internal.health.TrendDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** A chart for each trend that has samples, on one time axis. */
final class TrendPanel {
    private final Desk desk;
    private final Datasets datasets;
    private final PeriodChoice period;
    private final Zoom zoom = new Zoom();
    private final Pane pane;
    private final Composite grid;
    private final Map<Trend, TimeChart> charts = new EnumMap<>(Trend.class);
    private final Feed<Map<Trend, Table>> feed;

    TrendPanel(Composite parent, Desk desk, Datasets datasets) {
        this.desk = desk;
        this.datasets = datasets;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        period = new PeriodChoice(
                Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 4))), desk, "health.period", this::reload);
        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        grid = Grids.grid(pane.content(), 1, 0, 4);
        ((GridLayout) grid.getLayout()).makeColumnsEqualWidth = true;
        for (Trend trend : Trend.values()) {
            TimeChart chart = TimeChart.compact(grid, desk, zoom);
            Grids.filling(chart.control());
            charts.put(trend, chart);
        }
        feed = pane.feed(Set.of(), reader(), TrendPanel::notices, this::show);
    }

    private static List<Notice> notices(Map<Trend, Table> all) {
        return all.values().stream()
                .flatMap(table -> table.notices().stream())
                .distinct()
                .toList();
    }

    private void reload() {
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Map<Trend, Table>> reader() {
        PeriodChoice.Span span = period.span();
        return cluster -> {
            Request request = new Request(List.of(cluster), span.period(desk.zone()), desk.zone(), Map.of());
            return Stream.of(Trend.values())
                    .collect(Collectors.toMap(
                            trend -> trend,
                            trend -> datasets.read(
                                    TrendDataset.ID, request.with(Map.of(TrendDataset.CHART.id(), trend.id())))));
        };
    }

    private void show(Map<Trend, Table> all) {
        long sampled = all.values().stream().filter(table -> table.size() > 0).count();
        ((GridLayout) grid.getLayout()).numColumns = sampled > 3 ? 2 : 1;
        all.forEach((trend, table) -> {
            TimeChart chart = Objects.requireNonNull(charts.get(trend));
            Grids.show(chart.control(), table.size() > 0);
            chart.show(trend.title(), Plot.of(table).as(Plot.Shape.LINES));
        });
        grid.layout(true, true);
        if (sampled == 0) {
            pane.instead()
                    .say(
                            Tone.NEUTRAL,
                            "No samples",
                            notices(all).stream()
                                    .filter(notice -> notice.kind() != Notice.Kind.DEMO)
                                    .map(Notice::sentence)
                                    .findFirst()
                                    .orElse("The scheduler's health was not sampled in this period."));
        }
    }
}
