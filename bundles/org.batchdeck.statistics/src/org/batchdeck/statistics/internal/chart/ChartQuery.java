package org.batchdeck.statistics.internal.chart;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Asks the history what a chart needs, and makes its rows. */
public final class ChartQuery {
    private final History history;
    private final Discretion discretion;
    private final Request request;
    private final ChartSpec spec;
    private final Map<Dimension, List<String>> among;
    private final List<Metric> metrics;
    private final List<Notice> notices = new ArrayList<>();

    /** @param among what the spec's {@code only} says */
    public ChartQuery(
            History history, Documents documents, Request request, ChartSpec spec, Map<Dimension, List<String>> among) {
        this.history = history;
        discretion = new Discretion(documents, request.clusters());
        this.request = request;
        this.spec = spec;
        this.among = among;
        metrics = Strands.needed(spec);
    }

    public Table table(Instant present) {
        ZoneId zone = request.zone();
        String listed = listedFilter();
        Period asked = request.period();
        notices.addAll(history.notices(request.clusters(), asked, zone));
        spec.remarks().forEach(this::remark);
        Previous previous =
                spec.compared() ? Previous.of(asked, present.atZone(zone)).orElse(null) : null;
        if (spec.compared() && previous == null) {
            remark("Nothing comes before a period with no start; choose another to compare.");
        }
        List<Field<ChartRow>> fields = ChartRow.fields(spec, previous != null, zone);
        List<Instant> span = recorded(asked);
        if (span.isEmpty()) {
            return Table.of(fields, List.of()).noting(notices);
        }
        Stride stride = spec.every() != null
                ? spec.every()
                : new Stride(Step.fitting(Duration.between(span.getFirst(), span.getLast())), 1);
        Readings now = read(asked, stride);
        Period earlier =
                previous == null ? null : previous.until(Objects.requireNonNullElse(asked.to(), span.getLast()));
        Readings before = null;
        if (previous != null && earlier != null) {
            history.notices(request.clusters(), earlier, zone).stream()
                    .filter(notice -> notice.kind() == Notice.Kind.PARTIAL)
                    .forEach(notice -> remark("Previous period: " + notice.sentence()));
            before = spec.overTime() ? alongside(now, previous, earlier, stride) : read(earlier, stride);
        }
        Set<String> idle = new HashSet<>(idle());
        if (spec.by() instanceof Dimension by && Strands.showsNames(spec)) {
            discretion.unnamed(by).forEach(idle::remove);
        }
        Strands strands = new Strands(spec, now, before, idle, stride, zone);
        List<Strand> shown = strands.all();
        if (Strands.ranksByJobs(spec) && strands.names().size() > shown.size()) {
            remark("These are the " + shown.size() + " of " + strands.names().size()
                    + " with the most jobs. List others, or choose bars to see all.");
        }
        List<ChartRow> rows = new ArrayList<>();
        for (Strand strand : shown) {
            for (int stretch = 0; stretch < strand.now().getFirst().length; stretch++) {
                ChartRow.Place place = spec.overTime()
                        ? new ChartRow.Place(
                                Objects.requireNonNull(periodOf(now, stretch)),
                                periodOf(before, stretch),
                                listed,
                                strand.filter())
                        : new ChartRow.Place(asked, earlier, listed, strand.filter());
                rows.add(new ChartRow(
                        place,
                        strand.name(),
                        stride.label(),
                        at(strand.now(), stretch),
                        strand.before() == null ? null : at(strand.before(), stretch)));
            }
        }
        return Table.of(fields, rows).noting(notices);
    }

    private Readings read(Period period, Stride stride) {
        List<Instant> span = recorded(period);
        if (span.isEmpty()) {
            return new Readings(metrics, List.of(Instant.EPOCH));
        }
        return spec.hasSteps()
                ? new Readings(metrics, stride.edges(span.getFirst(), span.getLast(), request.zone()))
                        .read(this::answer, request.zone())
                : new Readings(metrics, span).fill(answer(period, null), 0);
    }

    /** The previous period, cut at the moments that answer to this one's edges. */
    private Readings alongside(Readings now, Previous previous, Period earlier, Stride stride) {
        List<Instant> span = recorded(earlier);
        List<Instant> edges = now.edges().stream()
                .map(edge -> previous.shift(edge, stride.step()))
                .map(edge -> span.isEmpty()
                        ? Instant.EPOCH
                        : edge.isBefore(span.getFirst())
                                ? span.getFirst()
                                : edge.isAfter(span.getLast()) ? span.getLast() : edge)
                .toList();
        return new Readings(metrics, edges).read(this::answer, request.zone());
    }

    private Table answer(Period period, @Nullable Step every) {
        List<Dimension> by = spec.by() == null ? List.of() : List.of(spec.by());
        Question question = new Question(metrics, by, every, period, request.zone(), among);
        return history.answer(request.clusters(), Strands.showsNames(spec) ? discretion.over(question) : question);
    }

    /** The two ends of what the records cover of a period; none if they cover nothing. */
    private List<Instant> recorded(Period period) {
        return history.span(request.clusters(), period)
                .map(span -> List.of(Objects.requireNonNull(span.from()), Objects.requireNonNull(span.to())))
                .orElse(List.of());
    }

    /** Those that count even with no usage: the listed ones, or with "all", whoever the history or the scheduler knows. */
    private Set<String> idle() {
        Dimension by = spec.by();
        if (by == null || among.containsKey(by) || !spec.everyone()) {
            return by == null
                    ? Set.of()
                    : among.getOrDefault(by, List.of()).stream()
                            .map(name -> by == Dimension.STATE ? Words.id(name) : name)
                            .collect(Collectors.toSet());
        }
        Set<String> names = new HashSet<>();
        by.buckets().forEach(bucket -> names.add(bucket.label()));
        Table ever = history.answer(
                request.clusters(),
                new Question(List.of(Metric.JOBS, Metric.CORE_HOURS), List.of(by), null, Period.ALL, request.zone()));
        IntStream.range(0, ever.size())
                .mapToObj(row -> Readings.nameOf(ever.value(row, 0)))
                .filter(Objects::nonNull)
                .forEach(names::add);
        if (by == Dimension.QUEUE) {
            known(Part.QUEUES).forEach(queue -> names.add(queue.name()));
        } else if (EnumSet.of(Dimension.USER, Dimension.GROUP, Dimension.ACCOUNT, Dimension.QOS)
                .contains(by)) {
            known(Part.CREDENTIALS).stream()
                    .filter(one -> one.kind().equals(by.column().id()))
                    .forEach(one -> names.add(one.name()));
        }
        return names;
    }

    private <T> List<T> known(Part<List<T>> part) {
        List<T> all = new ArrayList<>();
        for (Cluster cluster : request.clusters()) {
            if (cluster.can(Capability.WATCH)) {
                cluster.snapshot(Set.of(part))
                        .find(part)
                        .ifPresentOrElse(
                                all::addAll,
                                () -> remark("The scheduler of " + cluster.name() + " did not list its " + part.name()
                                        + ", so these are all that its history knows."));
            }
        }
        return all;
    }

    private String listedFilter() {
        return among.entrySet().stream()
                .map(entry -> {
                    Dimension dimension = entry.getKey();
                    if (dimension.buckets().isEmpty() && dimension != Dimension.CLUSTER) {
                        return Filter.term(dimension.column().id(), entry.getValue());
                    }
                    if (entry.getValue().size() > 1 && dimension != Dimension.CLUSTER) {
                        throw Fault.badInput("A chart can be limited to one range of "
                                + dimension.column().id() + ", not to several.");
                    }
                    return dimension.filter(entry.getValue().getFirst());
                })
                .collect(Collectors.joining(" "));
    }

    private void remark(String sentence) {
        notices.add(new Notice(Notice.Kind.PARTIAL, sentence));
    }

    private static @Nullable Period periodOf(@Nullable Readings readings, int stretch) {
        return readings == null || !readings.isRecorded(stretch)
                ? null
                : new Period(readings.edges().get(stretch), readings.edges().get(stretch + 1));
    }

    private static double[] at(List<double[]> byMetric, int stretch) {
        return byMetric.stream().mapToDouble(values -> values[stretch]).toArray();
    }
}
