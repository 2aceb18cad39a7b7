package org.batchdeck.resources.internal.license;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code license-series}: what the charts show. A stretch that was not observed has no value. */
@Component(service = Dataset.class)
public final class LicenseSeriesDataset implements Dataset {
    public static final String ID = "license-series";
    public static final String CONFIGURED = "Configured";

    public static final Parameter METRIC = new Parameter(
            "metric",
            "Over several licences: the number used, or its share of those configured.",
            LicenseSampler.USED,
            List.of(LicenseSampler.USED, LicenseSampler.USE));

    private static final String CALENDAR = "calendar";
    private static final Parameter STEP = new Parameter(
            Window.STEP.id(),
            Window.STEP.help() + " Or calendar, for the time zone's hours, days, weeks or months.",
            Window.STEP.fallback(),
            List.of());
    private static final Map<String, String> OF_ONE = Map.of(
            LicenseSampler.USED, "Used", LicenseSampler.RESERVED, "Reserved", LicenseSampler.CONFIGURED, CONFIGURED);
    private static final int MOST_SERIES = 8;

    private final Samples samples;
    private final Recordings recordings;

    private record Row(
            Instant from,
            Instant to,
            String series,
            @Nullable Double value) {}

    @Activate
    public LicenseSeriesDataset(@Reference Samples samples, @Reference Recordings recordings) {
        this.samples = samples;
        this.recordings = recordings;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Means over time: of the eight licences that are used most, or of one licence's used, reserved and configured.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(LicensesDataset.LICENSE, METRIC, STEP);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        Window window = samples.window(cluster, request.period()).orElse(null);
        List<String> one = LicenseUseDataset.subjects(samples, request);
        List<String> gauges = one.isEmpty()
                ? List.of(METRIC.in(request))
                : List.of(LicenseSampler.USED, LicenseSampler.RESERVED, LicenseSampler.CONFIGURED);
        List<String> subjects = one.isEmpty() && window != null ? busiest(cluster, window, gauges) : one;
        Function<Recordings.Point, String> naming =
                point -> one.isEmpty() ? point.subject() : OF_ONE.getOrDefault(point.gauge(), "");
        List<Row> rows = new ArrayList<>();
        String step = STEP.in(request);
        if (window != null && !subjects.isEmpty() && step.equals(CALENDAR)) {
            Step fitting = Step.fitting(Duration.between(window.from(), window.to()));
            step = Words.id(fitting.name());
            rows.addAll(byCalendar(
                    request,
                    new Recordings.Series(Scope.LICENSE, subjects, gauges, window.from(), window.to(), null),
                    fitting,
                    naming));
        } else if (!subjects.isEmpty() && !step.equals(CALENDAR)) {
            samples.read(request, Scope.LICENSE, subjects, gauges, step).points().stream()
                    .sorted(Comparator.comparing((Recordings.Point point) -> subjects.indexOf(point.subject()))
                            .thenComparing(point -> gauges.indexOf(point.gauge())))
                    .forEach(point -> rows.add(new Row(point.from(), point.to(), naming.apply(point), point.mean())));
        }
        boolean share = gauges.contains(LicenseSampler.USE);
        String word = step;
        List<Field<Row>> fields = List.of(
                Field.of("period", "From", Unit.TIME, Row::from),
                Field.of("end", "To", Unit.TIME, Row::to),
                Field.of("series", "Series", Unit.TEXT, Row::series),
                Field.of("value", share ? "Use" : "Licences", share ? Unit.RATIO : Unit.NUMBER, Row::value),
                Field.of("step", "Step", Unit.TEXT, row -> word));
        return Table.of(fields, rows).noting(LicenseUseDataset.notices(cluster, window != null, rows.isEmpty()));
    }

    private List<String> busiest(Cluster cluster, Window window, List<String> gauges) {
        return recordings
                .series(
                        cluster.name(),
                        new Recordings.Series(Scope.LICENSE, List.of(), gauges, window.from(), window.to(), null))
                .stream()
                .sorted(Comparator.comparingDouble(Recordings.Point::mean).reversed())
                .limit(MOST_SERIES)
                .map(Recordings.Point::subject)
                .toList();
    }

    /** Every series has a row for every step, as a report's chart needs. */
    private List<Row> byCalendar(
            Request request, Recordings.Series whole, Step step, Function<Recordings.Point, String> naming) {
        List<Instant> edges = step.edges(whole.from(), whole.to(), request.zone());
        Map<String, Map<Integer, Double>> values = new LinkedHashMap<>();
        for (int index = 1; index < edges.size(); index++) {
            for (Recordings.Point point : recordings.series(
                    request.onlyCluster().name(),
                    new Recordings.Series(
                            whole.scope(),
                            whole.subjects(),
                            whole.gauges(),
                            edges.get(index - 1),
                            edges.get(index),
                            null))) {
                values.computeIfAbsent(naming.apply(point), name -> new HashMap<>())
                        .put(index, point.mean());
            }
        }
        return values.entrySet().stream()
                .flatMap(series -> IntStream.range(1, edges.size()).mapToObj(index -> {
                    ZonedDateTime start = step.startOf(edges.get(index - 1).atZone(request.zone()));
                    return new Row(
                            start.toInstant(),
                            step.after(start).toInstant(),
                            series.getKey(),
                            series.getValue().get(index));
                }))
                .toList();
    }
}
