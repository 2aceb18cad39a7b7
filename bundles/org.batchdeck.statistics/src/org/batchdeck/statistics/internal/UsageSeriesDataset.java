package org.batchdeck.statistics.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.connector.text.Words;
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

    private static final int NAMED_SERIES = 7;

    private final History history;

    @Activate
    public UsageSeriesDataset(@Reference History history) {
        this.history = history;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Usage over time for the seven largest and the others together, in steps that suit the period.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(UsageDataset.BY, METRIC);
    }

    /** Every series, largest first, has a row for every period, and the row says where the period ends. */
    @Override
    public Table read(Request request) {
        Metric metric = Words.choose("metric", METRIC.in(request), Metric.class);
        Dimension by = UsageDataset.dimensionIn(request);
        List<Column> columns = List.of(
                Question.PERIOD,
                new Column("until", "Until", Unit.TIME),
                new Column("series", by.column().label(), Unit.TEXT),
                new Column("value", metric.column().label(), metric.column().unit()),
                new Column("step", "Step", Unit.TEXT));
        Period span = history.span(request.clusters(), request.period()).orElse(null);
        if (span == null || span.from() == null || span.to() == null) {
            return Table.ofValues(columns, List.of());
        }
        Step step = Step.fitting(Duration.between(span.from(), span.to()));
        Table series = history.answer(
                request.clusters(), new Question(List.of(metric), List.of(by), step, span, request.zone()));

        Map<String, Map<Object, Double>> byName = new HashMap<>();
        for (int row = 0; row < series.size(); row++) {
            byName.computeIfAbsent(Objects.toString(series.value(row, 1), Palette.UNNAMED), name -> new HashMap<>())
                    .merge(
                            Objects.requireNonNull(series.value(row, 0)),
                            series.value(row, 2) instanceof Number value ? value.doubleValue() : Double.NaN,
                            UsageSeriesDataset::sum);
        }
        List<Instant> edges = step.edges(span.from(), span.to(), request.zone());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        largestAndOthers(byName).forEach((name, values) -> {
            for (Instant edge : edges.subList(0, edges.size() - 1)) {
                ZonedDateTime start = step.startOf(edge.atZone(request.zone()));
                double value = values.getOrDefault(start.toInstant(), 0.0);
                rows.add(Arrays.<@Nullable Object>asList(
                        start.toInstant(),
                        step.after(start).toInstant(),
                        name,
                        Double.isNaN(value) ? null : value,
                        Words.id(step.name())));
            }
        });
        return Table.ofValues(columns, rows).noting(series.notices());
    }

    private static Map<String, Map<Object, Double>> largestAndOthers(Map<String, Map<Object, Double>> byName) {
        record Ranked(String name, double total, Map<Object, Double> values) {}
        List<Ranked> ranking = byName.entrySet().stream()
                .map(entry -> new Ranked(
                        entry.getKey(),
                        entry.getValue().values().stream().reduce(0.0, UsageSeriesDataset::sum),
                        entry.getValue()))
                .filter(ranked -> ranked.total() > 0)
                .sorted(Comparator.comparingDouble(Ranked::total).reversed().thenComparing(Ranked::name))
                .toList();
        Map<String, Map<Object, Double>> kept = new LinkedHashMap<>();
        for (Ranked ranked : ranking) {
            Map<Object, Double> into = kept.computeIfAbsent(
                    kept.size() < NAMED_SERIES ? ranked.name() : Palette.OTHERS, name -> new HashMap<>());
            ranked.values().forEach((period, value) -> into.merge(period, value, UsageSeriesDataset::sum));
        }
        return kept;
    }

    /** NaN is unknown: it is left out of a sum, unless it is all that there is. */
    private static double sum(double a, double b) {
        return Double.isNaN(a) ? b : Double.isNaN(b) ? a : a + b;
    }
}
