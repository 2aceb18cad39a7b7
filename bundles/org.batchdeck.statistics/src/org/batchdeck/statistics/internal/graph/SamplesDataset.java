package org.batchdeck.statistics.internal.graph;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Samples;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.recording.Window;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code samples}: what the graphs show. */
@Component
public final class SamplesDataset implements Dataset {
    public static final String ID = "samples";

    public static final Parameter SCOPE =
            new Parameter("scope", "What is sampled.", "cluster", List.of("cluster", "queue", "host"));
    public static final Parameter SUBJECT = new Parameter(
            "subject", "Queues, separated by commas, or a host list. By default all queues.", "", List.of());
    public static final Parameter GAUGE =
            new Parameter("gauge", "Gauges, separated by commas. By default all that were measured.", "", List.of());

    private static final String UNMEASURED = "Not measured in this period: ";

    private static final List<Field<Row>> FIELDS = List.of(
            Field.of("from", "From", Unit.TIME, row -> row.point.from()),
            Field.of("to", "To", Unit.TIME, row -> row.point.to()),
            Field.of("subject", "Subject", Unit.TEXT, row -> row.subject),
            Field.of("gauge", "Gauge", Unit.TEXT, row -> row.gauge.id()),
            Field.of("min", "Minimum", Unit.MIXED, row -> new Quantity(row.gauge.unit(), row.point.min())),
            Field.of("mean", "Mean", Unit.MIXED, row -> new Quantity(row.gauge.unit(), row.point.mean())),
            Field.of("max", "Maximum", Unit.MIXED, row -> new Quantity(row.gauge.unit(), row.point.max())));

    private final Samples samples;

    /** @param subject the cluster's name, for its own samples */
    public record Row(String subject, Gauge gauge, Point point) {}

    @Activate
    public SamplesDataset(@Reference Samples samples) {
        this.samples = samples;
    }

    /** Whether a notice only names gauges that have no rows, which a graph says in its own place. */
    public static boolean namesUnmeasured(Notice notice) {
        return notice.sentence().startsWith(UNMEASURED);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The gauges of the cluster, its queues or its hosts over time, with their minimum, mean and maximum.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(SCOPE, SUBJECT, GAUGE, Window.STEP);
    }

    @Override
    public Table read(Request request) {
        Scope scope = Words.choose("scope", SCOPE.in(request), Scope.class);
        List<String> asked = Words.items(GAUGE.in(request)).stream()
                .map(id -> Words.choose("gauge", id, Gauge.class).id())
                .toList();
        Map<String, Gauge> gauges = Stream.of(Gauge.values()).collect(Collectors.toMap(Gauge::id, gauge -> gauge));
        List<String> subjects = subjects(SUBJECT.in(request), scope);
        Samples.Answer answer = samples.read(
                request,
                scope,
                subjects,
                asked.isEmpty() ? List.copyOf(gauges.keySet()) : asked,
                Window.STEP.in(request));
        List<Row> rows = answer.points().stream()
                .map(point -> new Row(
                        scope == Scope.CLUSTER ? request.onlyCluster().name() : point.subject(),
                        Objects.requireNonNull(gauges.get(point.gauge())),
                        point))
                .toList();
        requireSampled(request.onlyCluster(), scope, subjects, rows);
        List<String> missing = new ArrayList<>(asked);
        missing.removeAll(answer.points().stream().map(Point::gauge).collect(Collectors.toSet()));
        return Table.of(FIELDS, rows)
                .noting(answer.notices())
                .noting(
                        missing.isEmpty()
                                ? List.of()
                                : List.of(new Notice(Notice.Kind.PARTIAL, UNMEASURED + Words.some(missing) + ".")));
    }

    private static List<String> subjects(String named, Scope scope) {
        if (scope == Scope.CLUSTER && !named.isBlank()) {
            throw Fault.badInput("A subject is a queue or a host, so it needs scope=queue or scope=host.");
        }
        if (scope == Scope.HOST && named.isBlank()) {
            throw Fault.badInput(
                    "Name the hosts, as in subject=n[01-04]. The dataset node-metrics covers all of them.");
        }
        return scope == Scope.HOST ? HostList.expand(named) : Words.items(named);
    }

    /** A mistyped name must not pass for something that was not measured. */
    private void requireSampled(Cluster cluster, Scope scope, List<String> subjects, List<Row> rows) {
        Set<String> silent = new LinkedHashSet<>(subjects);
        rows.forEach(row -> silent.remove(row.subject));
        List<String> known = silent.isEmpty() ? List.of() : samples.subjects(cluster, scope);
        known.forEach(silent::remove);
        if (!known.isEmpty() && !silent.isEmpty()) {
            throw Fault.unknown(
                    "sampled " + Words.id(scope.name()),
                    Words.oneLine(silent.iterator().next()),
                    List.of(Words.some(known)));
        }
    }
}
