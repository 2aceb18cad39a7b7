package org.batchdeck.resources.internal.license;

import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code license-use}. Shares and means are over the time that was observed, which each row gives. */
@Component(service = Dataset.class)
public final class LicenseUseDataset implements Dataset {
    public static final String ID = "license-use";

    private static final List<String> GAUGES = Stream.concat(
                    Stream.of(LicenseSampler.CONFIGURED, LicenseSampler.USED, LicenseSampler.USE),
                    Stream.of(LicenseState.values()).map(LicenseState::word))
            .toList();

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("name", "Licence", Unit.TEXT, Row::name),
            Field.of("configured", "Configured", Unit.COUNT, row -> row.peak(LicenseSampler.CONFIGURED)),
            Field.of("used-mean", "Mean used", Unit.NUMBER, row -> row.mean(LicenseSampler.USED)),
            Field.<Row>of("used-max", "Peak", Unit.COUNT, row -> row.peak(LicenseSampler.USED))
                    .notAdditive(),
            Field.of("use-mean", "Mean use", Unit.RATIO, row -> row.mean(LicenseSampler.USE)),
            Field.of("idle", "Idle", Unit.RATIO, row -> row.mean(LicenseState.IDLE.word())),
            Field.of("active", "Active", Unit.RATIO, row -> row.mean(LicenseState.ACTIVE.word())),
            Field.of("exhausted", "Exhausted", Unit.RATIO, row -> row.mean(LicenseState.EXHAUSTED.word())),
            Field.of("observed", "Observed", Unit.RATIO, Row::share),
            Field.of("observed-time", "Time observed", Unit.SECONDS, Row::seconds));

    private final Samples samples;
    private final Recordings recordings;

    /** @param share of the period */
    record Row(String name, Map<String, Recordings.Point> gauges, long seconds, double share) {
        @Nullable
        Double mean(String gauge) {
            return gauges.get(gauge) instanceof Recordings.Point point ? point.mean() : null;
        }

        @Nullable
        Long peak(String gauge) {
            return gauges.get(gauge) instanceof Recordings.Point point ? Math.round(point.max()) : null;
        }
    }

    @Activate
    public LicenseUseDataset(@Reference Samples samples, @Reference Recordings recordings) {
        this.samples = samples;
        this.recordings = recordings;
    }

    /** The licence that a request names, if any. A mistyped name must not pass for one that was not observed. */
    static List<String> subjects(Samples samples, Request request) {
        String name = LicensesDataset.LICENSE.in(request);
        List<String> known = name.isEmpty() ? List.of() : samples.subjects(request.onlyCluster(), Scope.LICENSE);
        if (!known.isEmpty() && !known.contains(name)) {
            throw Fault.badInput(
                    "Licence " + Words.quote(name) + " has not been sampled; these have: " + Words.some(known) + ".");
        }
        return name.isEmpty() ? List.of() : List.of(name);
    }

    /** Why there are no rows, if there are none. */
    static List<Notice> notices(Cluster cluster, boolean sampled, boolean empty) {
        return Stream.concat(
                        cluster.notices().stream(),
                        Stream.of(sampled ? "No licence was observed in this period." : Samples.howToStart(cluster))
                                .filter(why -> empty)
                                .map(why -> new Notice(Notice.Kind.PARTIAL, why)))
                .toList();
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Each licence over a period: its mean use, and the share of the time that it was idle, active and exhausted.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(LicensesDataset.LICENSE);
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return LicensesDataset.editorOf(row);
    }

    @Override
    public Table read(Request request) {
        Cluster cluster = request.onlyCluster();
        Optional<Window> window = samples.window(cluster, request.period());
        List<Row> rows = window.map(known -> rows(request, known)).orElse(List.of());
        return Table.of(FIELDS, rows)
                .noting(notices(cluster, window.isPresent(), rows.isEmpty()))
                .noting(window
                        .filter(known -> request.period().from() == null && !rows.isEmpty())
                        .map(known -> new Notice(
                                Notice.Kind.PARTIAL,
                                "The samples begin at " + Unit.TIME.format(known.from(), request.zone())
                                        + ", and so does the period."))
                        .stream()
                        .toList());
    }

    private List<Row> rows(Request request, Window window) {
        String cluster = request.onlyCluster().name();
        Map<String, Map<String, Recordings.Point>> points = new LinkedHashMap<>();
        recordings
                .series(
                        cluster,
                        new Recordings.Series(
                                Scope.LICENSE, subjects(samples, request), GAUGES, window.from(), window.to(), null))
                .forEach(point -> points.computeIfAbsent(point.subject(), name -> new HashMap<>())
                        .put(point.gauge(), point));
        Map<String, Duration> observed =
                recordings.observed(cluster, Scope.LICENSE, LicenseSampler.USED, window.from(), window.to());
        // The window starts at the first sample, but what was asked for before that was not observed either.
        long length = Math.max(
                1,
                Duration.between(Objects.requireNonNullElse(request.period().from(), window.from()), window.to())
                        .toSeconds());
        return points.entrySet().stream()
                .map(entry -> {
                    long seconds = Math.min(
                            length,
                            observed.getOrDefault(entry.getKey(), Duration.ZERO).toSeconds());
                    return new Row(entry.getKey(), entry.getValue(), seconds, (double) seconds / length);
                })
                .toList();
    }
}
