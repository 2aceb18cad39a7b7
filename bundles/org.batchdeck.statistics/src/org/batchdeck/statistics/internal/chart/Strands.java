package org.batchdeck.statistics.internal.chart;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Palette;
import org.jspecify.annotations.Nullable;

/** Ranks and summarizes credentials' readings into what a chart shows. */
final class Strands {
    /** As many as the palette has colours. */
    private static final int MOST_SERIES = 8;

    private static final String EVERYTHING = "All jobs";

    private final ChartSpec spec;
    private final Readings now;
    private final @Nullable Readings before;
    private final Set<String> idle;
    private final Stride stride;
    private final ZoneId zone;

    /** @param idle those that are to count even if they have no readings */
    Strands(ChartSpec spec, Readings now, @Nullable Readings before, Set<String> idle, Stride stride, ZoneId zone) {
        this.spec = spec;
        this.now = now;
        this.before = before;
        this.idle = idle;
        this.stride = stride;
        this.zone = zone;
    }

    /** Lines of a figure that does not add up have no "others", so they are for those with the most jobs. */
    static boolean ranksByJobs(ChartSpec spec) {
        return spec.overTime()
                && spec.by() != null
                && spec.summary() == ChartSpec.Summary.TOTAL
                && !spec.metrics().stream().allMatch(Metric::addsUp);
    }

    /** Rather than one line across all of them. */
    static boolean showsNames(ChartSpec spec) {
        return !spec.overTime() || spec.summary() == ChartSpec.Summary.TOTAL;
    }

    /** The spec's metrics, and after them any that the ranking takes. */
    static List<Metric> needed(ChartSpec spec) {
        return Stream.concat(spec.metrics().stream(), ranksByJobs(spec) ? Stream.of(Metric.JOBS) : Stream.empty())
                .distinct()
                .toList();
    }

    List<Strand> all() {
        Dimension by = spec.by();
        if (by == null) {
            return List.of(strand(EVERYTHING, "", (readings, metric) -> of(readings, null, metric)));
        }
        if (!showsNames(spec)) {
            return List.of(
                    strand(spec.summary() == ChartSpec.Summary.MEAN ? "Mean" : "Highest", "", this::acrossNames));
        }
        List<@Nullable String> ranked = ranked();
        // History has summed those that keep no statistics under this name already.
        boolean unnamed = by != Dimension.NAME && ranked.remove(Palette.OTHERS);
        // Ranges are few, and a filter could not negate them.
        boolean cut = spec.shape() != ChartSpec.Shape.BAR
                && by.buckets().isEmpty()
                && ranked.size() + (unnamed ? 1 : 0) > MOST_SERIES;
        boolean rest = cut ? !ranksByJobs(spec) : unnamed;
        List<@Nullable String> named = new ArrayList<>(cut ? ranked.subList(0, MOST_SERIES - (rest ? 1 : 0)) : ranked);
        if (!by.buckets().isEmpty()) {
            named.sort(Comparator.comparingLong(
                    name -> name == null ? Long.MAX_VALUE : by.bucket(name).least()));
        }
        List<Strand> strands = new ArrayList<>();
        named.forEach(name -> strands.add(strand(
                Objects.requireNonNullElse(name, Palette.UNNAMED),
                by.filter(name),
                (readings, metric) -> of(readings, name, metric))));
        if (rest) {
            String filter = named.stream().map(name -> "-" + by.filter(name)).collect(Collectors.joining(" "));
            strands.add(strand(Palette.OTHERS, filter, (readings, metric) -> {
                double[] sums = readings.combined(name -> !named.contains(name), metric, Double::sum);
                return spec.overTime() ? sums : summarized(readings, metric, stretch -> sums[stretch]);
            }));
        }
        return strands;
    }

    /** Everyone who counts, in either period. */
    Set<@Nullable String> names() {
        Set<@Nullable String> names = counted(now);
        if (before != null) {
            names.addAll(before.names());
        }
        return names;
    }

    private Set<@Nullable String> counted(Readings readings) {
        Set<@Nullable String> names = new HashSet<>(readings.names());
        names.addAll(idle);
        return names;
    }

    private List<@Nullable String> ranked() {
        record Ranked(@Nullable String name, double size) {}
        int metric = ranksByJobs(spec) ? needed(spec).indexOf(Metric.JOBS) : 0;
        List<Ranked> ranking = new ArrayList<>();
        for (String name : names()) {
            double size = spec.overTime() ? now.total(name, metric) : of(now, name, 0)[0];
            ranking.add(new Ranked(name, Double.isNaN(size) ? -1 : size));
        }
        ranking.sort(Comparator.comparingDouble(Ranked::size)
                .reversed()
                .thenComparing(one -> Objects.toString(one.name(), ""), NaturalOrder::compare));
        List<@Nullable String> names = new ArrayList<>();
        ranking.forEach(one -> names.add(one.name()));
        return names;
    }

    private Strand strand(String name, String filter, BiFunction<Readings, Integer, double[]> values) {
        Function<Readings, List<double[]>> all =
                readings -> IntStream.range(0, spec.metrics().size())
                        .mapToObj(metric -> values.apply(readings, metric))
                        .toList();
        return new Strand(name, filter, all.apply(now), before == null ? null : all.apply(before));
    }

    private double[] of(Readings readings, @Nullable String name, int metric) {
        IntToDoubleFunction value = stretch -> readings.value(name, metric, stretch);
        return spec.overTime()
                ? IntStream.range(0, readings.stretches()).mapToDouble(value).toArray()
                : summarized(readings, metric, value);
    }

    /** One value for the whole period. In a mean, a step that the period cuts counts as the part of it that is left. */
    private double[] summarized(Readings readings, int metric, IntToDoubleFunction value) {
        int[] known = IntStream.range(0, readings.stretches())
                .filter(stretch -> !Double.isNaN(value.applyAsDouble(stretch)))
                .toArray();
        if (known.length == 0 || spec.summary() != ChartSpec.Summary.MEAN) {
            return new double[] {IntStream.of(known).mapToDouble(value).max().orElse(Double.NaN)};
        }
        IntToDoubleFunction weight = stretch -> stretch > 0 && stretch < readings.stretches() - 1
                ? 1
                : stride.fraction(
                        readings.edges().get(stretch), readings.edges().get(stretch + 1), zone);
        double steps = IntStream.of(known).mapToDouble(weight).sum();
        return new double[] {
            ChartSpec.addsOverTime(spec.metrics().get(metric))
                    ? IntStream.of(known).mapToDouble(value).sum() / Math.max(1, steps)
                    : IntStream.of(known)
                                    .mapToDouble(
                                            stretch -> value.applyAsDouble(stretch) * weight.applyAsDouble(stretch))
                                    .sum()
                            / steps
        };
    }

    private double[] acrossNames(Readings readings, int metric) {
        if (spec.summary() == ChartSpec.Summary.MAXIMUM) {
            return readings.combined(name -> true, metric, Math::max);
        }
        double[] sums = readings.combined(name -> true, metric, Double::sum);
        int all = counted(readings).size();
        int[] unknown = readings.unknown(metric);
        return IntStream.range(0, sums.length)
                .mapToDouble(stretch -> sums[stretch] / (all - unknown[stretch]))
                .toArray();
    }
}
