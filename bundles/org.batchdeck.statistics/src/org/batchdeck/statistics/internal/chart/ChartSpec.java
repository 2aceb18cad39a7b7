package org.batchdeck.statistics.internal.chart;

import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What a chart is to show. What cannot be shown truthfully is replaced by the nearest that can, and {@link #remarks} says so.
 *
 * @param only the values that attempts must have, as the dataset {@code stats} takes them
 * @param every null for the step that suits the period
 */
public record ChartSpec(
        List<Metric> metrics,
        @Nullable Dimension by,
        boolean everyone,
        String only,
        Summary wantedSummary,
        Shape wantedShape,
        @Nullable Stride every,
        boolean compared) {
    public static final String NONE = "none";
    public static final String AUTO = "auto";
    public static final Parameter METRIC =
            new Parameter("metric", "Metrics, separated by commas.", "core-hours", List.of());
    public static final Parameter BY = new Parameter("by", "A dimension, or none.", NONE, List.of());
    public static final Parameter CREDENTIALS = new Parameter(
            "credentials", "With all, those with no usage count too.", "active", List.of("active", "all"));
    public static final Parameter ONLY =
            new Parameter("only", "Listed credentials, as in user=ana,bo;queue=gpu.", "", List.of());
    public static final Parameter SUMMARY = new Parameter(
            "summary",
            "A mean or maximum is over the steps for bar and pie, and else over the credentials.",
            "total",
            List.of("total", "mean", "maximum"));
    public static final Parameter SHAPE = new Parameter(
            "shape",
            "Bar and pie have a row per credential, the others per step.",
            "bar",
            List.of("bar", "pie", "column", "area", "line"));
    public static final Parameter EVERY = new Parameter(
            "every", "auto, hour, day, week, month, or a step such as 6h, 3d, 2w or 3mo.", AUTO, List.of());
    public static final Parameter COMPARE =
            new Parameter("compare", "Adds the previous period.", "no", List.of("no", "yes"));
    public static final List<Parameter> PARAMETERS =
            List.of(METRIC, BY, CREDENTIALS, ONLY, SUMMARY, SHAPE, EVERY, COMPARE);

    public static final int MOST_METRICS = 4;

    public enum Summary {
        TOTAL,
        MEAN,
        MAXIMUM
    }

    public enum Shape {
        BAR,
        PIE,
        COLUMN,
        AREA,
        LINE
    }

    /** From the values of {@link #PARAMETERS}; other keys are ignored. */
    public static ChartSpec of(Map<String, String> settings) {
        Request request = new Request(List.of(), Period.ALL, ZoneOffset.UTC, settings);
        List<Metric> metrics = Words.items(METRIC.in(request)).stream()
                .map(id -> Words.choose("metric", id, Metric.class))
                .distinct()
                .toList();
        if (metrics.isEmpty() || metrics.size() > MOST_METRICS) {
            throw Fault.badInput("A chart has from one to " + MOST_METRICS + " metrics.");
        }
        String by = BY.in(request);
        String every = EVERY.in(request);
        return new ChartSpec(
                metrics,
                by.isBlank() || by.equalsIgnoreCase(NONE) ? null : Words.choose("dimension", by, Dimension.class),
                CREDENTIALS.in(request).equals("all"),
                ONLY.in(request),
                Words.choose("summary", SUMMARY.in(request), Summary.class),
                Words.choose("shape", SHAPE.in(request), Shape.class),
                every.isBlank() || every.equalsIgnoreCase(AUTO) ? null : Stride.parse(every),
                COMPARE.in(request).equals("yes"));
    }

    /** Whether it is 0, not unknown, for someone who had no jobs. */
    static boolean isAmount(Metric metric) {
        return metric.addsUp() || metric == Metric.USERS;
    }

    /** Whether the days' values add up to the week's. */
    static boolean addsOverTime(Metric metric) {
        return metric.addsUp() && metric != Metric.CORES_MEAN && metric != Metric.NODES_MEAN;
    }

    /** Whether a job counts in every stretch that it lasted through, and not only in that of its end. */
    public static boolean isSpread(Metric metric) {
        return metric.column().unit() == Unit.HOURS
                || EnumSet.of(
                                Metric.USERS,
                                Metric.CORE_SECONDS,
                                Metric.CORES_MEAN,
                                Metric.NODES_MEAN,
                                Metric.UTILIZATION)
                        .contains(metric);
    }

    public ChartSpec as(Shape shape) {
        return new ChartSpec(metrics, by, everyone, only, wantedSummary, shape, every, compared);
    }

    public boolean overTime() {
        return wantedShape != Shape.BAR && wantedShape != Shape.PIE;
    }

    public boolean hasSteps() {
        return overTime() || summary() != Summary.TOTAL;
    }

    public Summary summary() {
        return whyNot(wantedSummary).isPresent() ? Summary.TOTAL : wantedSummary;
    }

    public Shape shape() {
        return whyNot(wantedShape).isEmpty() ? wantedShape : overTime() ? Shape.LINE : Shape.BAR;
    }

    public Optional<String> whyNot(Summary summary) {
        if (summary != Summary.TOTAL && overTime() && by == null) {
            return Optional.of("over time, that takes a dimension");
        }
        return metrics.stream()
                .filter(metric -> summary == Summary.MEAN && !isAmount(metric))
                .findFirst()
                .map(metric -> metric.column().id() + " is not an amount");
    }

    public Optional<String> whyNot(Shape shape) {
        boolean stacked = (shape == Shape.COLUMN || shape == Shape.AREA) && by != null && summary() == Summary.TOTAL;
        if (shape == Shape.PIE && (compared || by == null || summary() == Summary.MAXIMUM)) {
            return Optional.of(
                    compared
                            ? "a pie shows one period"
                            : by == null ? "a pie takes a dimension" : "maxima do not add up");
        }
        return metrics.stream()
                .filter(metric -> (stacked || shape == Shape.PIE) && !metric.addsUp())
                .findFirst()
                .map(metric -> metric.column().id() + " does not add up");
    }

    /** A sentence for each wish that is not granted. */
    List<String> remarks() {
        return Stream.of(
                        whyNot(wantedSummary)
                                .map(why -> "No " + Words.id(wantedSummary.name()) + " is taken, since " + why + "."),
                        whyNot(wantedShape)
                                .map(why -> "This is drawn as " + Words.id(shape().name()) + "s, since " + why + "."))
                .flatMap(Optional::stream)
                .toList();
    }

    /** What a chart of some of its metrics shows, in words. */
    public String describe(List<Metric> some, String step) {
        String what = some.getFirst().column().label();
        for (Metric next : some.subList(1, some.size())) {
            String label = next.column().label();
            what += (next == some.getLast() ? " and " : ", ")
                    + (label.matches("[A-Z][a-z-]+\\b.*")
                            ? Character.toLowerCase(label.charAt(0)) + label.substring(1)
                            : label);
        }
        String whom =
                by == null ? "" : by == Dimension.QOS ? "QoS" : by.column().id();
        String taken = summary() == Summary.MEAN ? "mean" : "highest";
        if (!overTime()) {
            return what
                    + (by == null ? "" : " by " + whom)
                    + (summary() == Summary.TOTAL
                            ? ""
                            : summary() == Summary.MEAN ? ", mean per " + step : ", in the highest " + step);
        }
        return what + " per " + step
                + (by == null ? "" : summary() == Summary.TOTAL ? ", by " + whom : ", for the " + taken + " " + whom);
    }
}
