package org.batchdeck.statistics.internal;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Step;
import org.batchdeck.statistics.internal.chart.ChartQuery;
import org.batchdeck.statistics.internal.chart.ChartRow;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.statistics.internal.chart.Stride;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code usage-series}: usage over time, cut down to what one stacked chart can show. */
@Component
public final class UsageSeriesDataset implements Dataset {
    public static final String ID = "usage-series";
    public static final Parameter METRIC = new Parameter(
            "metric",
            "What is summed.",
            "core-hours",
            List.of("core-hours", "gpu-hours", "node-hours", "memory-gib-hours", "jobs"));

    private final History history;
    private final Documents documents;

    @Activate
    public UsageSeriesDataset(@Reference History history, @Reference Documents documents) {
        this.documents = documents;
        this.history = history;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Usage over time for the largest, and the others together as an eighth, in steps that suit the period.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(UsageDataset.BY, METRIC);
    }

    /** Every series, largest first, has a row for every step of the calendar, and the row says where that ends. */
    @Override
    public Table read(Request request) {
        ChartSpec spec = ChartSpec.of(
                Map.of("metric", METRIC.in(request), "by", UsageDataset.BY.in(request), "shape", "column"));
        Table chart = new ChartQuery(history, documents, request, spec, Map.of()).table(Instant.now());
        List<Column> shown = chart.columns();
        Column value = spec.metrics().getFirst().column();
        List<Column> columns = List.of(
                shown.get(0),
                shown.get(1),
                shown.get(2),
                new Column("value", value.label(), value.unit()),
                shown.get(4));
        Set<String> used = ChartRow.of(chart).stream()
                .filter(row -> row.values()[0] > 0)
                .map(ChartRow::name)
                .collect(Collectors.toSet());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (ChartRow row : ChartRow.of(chart)) {
            if (used.contains(row.name())) {
                Step step = Stride.parse(row.step()).step();
                ZonedDateTime start = step.startOf(
                        Objects.requireNonNull(row.place().period().from()).atZone(request.zone()));
                rows.add(Arrays.<@Nullable Object>asList(
                        start.toInstant(),
                        step.after(start).toInstant(),
                        row.name(),
                        Double.isNaN(row.values()[0]) ? null : row.values()[0],
                        row.step()));
            }
        }
        return Table.ofValues(columns, rows).noting(chart.notices());
    }
}
