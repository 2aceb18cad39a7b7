package org.batchdeck.workload.internal.metrics;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.connector.usage.JobSeries.Line;
import org.jspecify.annotations.Nullable;

/**
 * What the Metrics page draws of a job, and of another that is moved to start with it.
 *
 * @param nodes those to draw; none for the whole job
 * @param view the time that is zoomed in on, which gets all of the points
 * @param now where an attempt that still runs reaches to
 */
public record Picture(JobSeries own, @Nullable JobSeries other, List<String> nodes, Period view, Instant now) {
    /** So many lines can be told apart by colour. */
    public static final int NODES_AT_ONCE = 8;

    private static final int POINTS = 1200;
    private static final int POINTS_OF_A_NODE = 400;

    /** @param blank whether all is 0, with no request to hold that against, and so not worth a chart */
    public record Panel(JobGauge gauge, String heading, String note, List<Trace> traces, boolean blank) {}

    /** A start, a requeue or an end. */
    public record Event(String label, Instant time) {}

    /** The nodes that have lines of their own. */
    public static List<String> nodesOf(JobSeries series) {
        return series.lines().stream()
                .map(Line::node)
                .filter(node -> !node.equals(JobSample.WHOLE))
                .distinct()
                .sorted(NaturalOrder::compare)
                .toList();
    }

    /** From the start to the end of whichever ran longer. */
    public Period whole() {
        long from = startOf(own);
        long to = runs().mapToLong(run -> Math.max(
                                run.attempts().stream()
                                        .mapToLong(attempt -> endOf(run, attempt))
                                        .max()
                                        .orElse(0),
                                run.lines().stream()
                                        .mapToLong(line ->
                                                line.points().getLast().time().getEpochSecond())
                                        .max()
                                        .orElse(0))
                        + shiftOf(run))
                .max()
                .orElse(from);
        return new Period(Instant.ofEpochSecond(from), Instant.ofEpochSecond(Math.max(to, from + 1)));
    }

    /** In order of time. */
    public List<Event> events() {
        return runs().flatMap(run -> run.marks().stream()
                        .skip(isOwn(run) ? 0 : 1)
                        .map(mark -> new Event(
                                switch (mark.kind()) {
                                            case START -> "Start";
                                            case REQUEUE -> "Requeue";
                                            case END -> "End";
                                        }
                                        + (isOwn(run) ? "" : " of " + run.job()),
                                mark.time().plusSeconds(shiftOf(run)))))
                .sorted(Comparator.comparing(Event::time))
                .toList();
    }

    /** One for each gauge that has samples. */
    public List<Panel> panels() {
        return Stream.of(JobGauge.values())
                .flatMap(gauge -> (nodes.isEmpty() ? ofWholes(gauge) : ofNodes(gauge)).stream())
                .toList();
    }

    private Optional<Panel> ofWholes(JobGauge gauge) {
        List<Trace> traces = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Set<String> titles = new HashSet<>();
        runs().forEach(run -> run.line(gauge).ifPresent(line -> {
            String label = line.origin().label();
            String name = other == null ? "Used" : "Job " + run.job() + (label.isEmpty() ? "" : " (" + label + ")");
            int colour = isOwn(run) ? 0 : 1;
            traces.add(Trace.of(name, colour, line.points(), shiftOf(run), view, POINTS));
            request(run, gauge, other == null ? "Requested" : "Requested by " + run.job(), colour, false)
                    .ifPresent(traces::add);
            notes.add((other == null ? "" : "Job " + run.job() + ": ") + summary(line));
            titles.add(line.title());
        }));
        return traces.isEmpty()
                ? Optional.empty()
                : Optional.of(new Panel(
                        gauge,
                        titles.size() == 1 ? titles.iterator().next() : gauge.label(),
                        String.join("   ", notes),
                        traces,
                        isBlank(gauge)));
    }

    private Optional<Panel> ofNodes(JobGauge gauge) {
        List<Line> lines = own.lines().stream()
                .filter(line -> line.gauge() == gauge && nodes.contains(line.node()))
                .toList();
        if (lines.isEmpty()) {
            return ofWholes(gauge)
                    .map(panel -> new Panel(
                            gauge, panel.heading + ", all nodes together", panel.note, panel.traces, panel.blank));
        }
        List<Trace> traces = new ArrayList<>();
        lines.forEach(line -> traces.add(
                Trace.of(line.node(), nodes.indexOf(line.node()), line.points(), 0, view, POINTS_OF_A_NODE)));
        request(own, gauge, "Requested, mean for a node", 0, true).ifPresent(traces::add);
        return Optional.of(new Panel(gauge, lines.getFirst().title() + ", by node", "", traces, isBlank(gauge)));
    }

    private Optional<Trace> request(JobSeries run, JobGauge gauge, String name, int colour, boolean ofNode) {
        List<Trace.Stretch> stretches = new ArrayList<>();
        for (Attempt attempt : run.attempts()) {
            Resources held = attempt.allocated();
            Number amount = switch (gauge) {
                case CPU -> held.cores();
                case MEMORY -> held.memoryBytes();
                default -> null;
            };
            Integer among = ofNode ? held.nodes() : Integer.valueOf(1);
            if (amount != null
                    && amount.doubleValue() > 0
                    && among != null
                    && among > 0
                    && attempt.times().start() instanceof Instant start
                    && endOf(run, attempt) > start.getEpochSecond()) {
                stretches.add(new Trace.Stretch(
                        start.getEpochSecond() + shiftOf(run),
                        endOf(run, attempt) + shiftOf(run),
                        amount.doubleValue() / among));
            }
        }
        return stretches.isEmpty()
                ? Optional.empty()
                : Optional.of(new Trace(name, Trace.Role.REQUEST, colour, stretches));
    }

    /** An idle CPU or GPU is what people look for. */
    private boolean isBlank(JobGauge gauge) {
        return (gauge == JobGauge.SWAP || (gauge.isRate() && gauge != JobGauge.CPU))
                && runs().flatMap(run -> run.lines().stream())
                        .filter(line -> line.gauge() == gauge)
                        .allMatch(line -> line.points().stream().allMatch(point -> point.value() == 0));
    }

    /** Of the whole run, whatever is in view. */
    private static String summary(Line line) {
        double sum = 0;
        double millis = 0;
        double peak = 0;
        for (JobSeries.Point point : line.points()) {
            long length = Math.max(1, point.time().toEpochMilli() - point.from().toEpochMilli());
            sum += point.value() * length;
            millis += length;
            peak = Math.max(peak, point.value());
        }
        JobGauge gauge = line.gauge();
        return "mean " + gauge.unit().format(gauge.rounded(sum / millis), ZoneOffset.UTC) + ", peak "
                + gauge.unit().format(peak, ZoneOffset.UTC) + ", from "
                + line.origin().source();
    }

    private Stream<JobSeries> runs() {
        return Stream.concat(Stream.of(own), Stream.ofNullable(other));
    }

    private boolean isOwn(JobSeries run) {
        return run.job().equals(own.job());
    }

    private long shiftOf(JobSeries run) {
        return startOf(own) - startOf(run);
    }

    private long startOf(JobSeries run) {
        return (run.marks().isEmpty() ? now : run.marks().getFirst().time()).getEpochSecond();
    }

    /** An attempt that only its samples tell of adds nothing to them. */
    private long endOf(JobSeries run, Attempt attempt) {
        if (attempt.state() == JobState.UNKNOWN) {
            return startOf(run);
        }
        return (attempt.state().ended() && attempt.times().end() instanceof Instant end ? end : now).getEpochSecond();
    }
}
