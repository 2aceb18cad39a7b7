package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** The metrics of some jobs, as {@code docs/figures.md} defines them. Usage is split at the period's edges. */
public final class Figures {
    public static final List<Metric> METRICS = List.of(
            Metric.JOBS,
            Metric.USERS,
            Metric.CORE_SECONDS,
            Metric.CORE_HOURS,
            Metric.GPU_HOURS,
            Metric.WAIT_MEAN,
            Metric.WAIT_MEDIAN,
            Metric.WAIT_P95,
            Metric.WAIT_MAX,
            Metric.WAIT_TOTAL,
            Metric.ELIGIBLE_WAIT_MEAN,
            Metric.RUN_MEAN,
            Metric.BACKLOG_CORE_HOURS,
            Metric.EXPANSION_FACTOR_MEAN,
            Metric.EXPANSION_FACTOR_MAX,
            Metric.BOUNDED_SLOWDOWN_MEAN,
            Metric.WALLCLOCK_ACCURACY,
            Metric.CORES_MEAN,
            Metric.UTILIZATION,
            Metric.BACKFILLED_JOBS,
            Metric.BYPASS_MEAN,
            Metric.BYPASS_MAX);

    private final List<Served> attempts;
    private final Predicate<RecordedJob> measured;
    private final List<Served> jobs;
    private final long from;
    private final long to;
    private final int installedCores;
    private final long[] waits;
    private volatile long @Nullable [] bypasses;

    /** @param to {@link Simulation#NEVER} for the last end */
    Figures(List<Served> attempts, Predicate<RecordedJob> measured, long from, long to, int installedCores) {
        this.attempts = attempts;
        this.measured = measured;
        this.from = from;
        this.installedCores = installedCores;
        this.to = to != Simulation.NEVER
                ? to
                : Math.max(from, attempts.stream().mapToLong(Served::end).max().orElse(from));
        jobs = attempts.stream()
                .filter(it -> it.last() && measured.test(it.job()))
                .toList();
        waits = jobs.stream().mapToLong(Served::waited).sorted().toArray();
    }

    /** Those that the figures per job are over. */
    public List<Served> jobs() {
        return jobs;
    }

    /** The end of the time that usage is counted over, in epoch seconds. */
    public long to() {
        return to;
    }

    /** The same for each group of jobs that has any. */
    public <K> Map<K, Figures> by(Function<RecordedJob, K> group) {
        Map<K, List<Served>> groups = new HashMap<>();
        attempts.forEach(it -> groups.computeIfAbsent(group.apply(it.job()), key -> new ArrayList<>())
                .add(it));
        Map<K, Figures> each = new HashMap<>();
        groups.forEach((key, some) -> each.put(key, new Figures(some, measured, from, to, installedCores)));
        each.values().removeIf(it -> it.jobs.isEmpty());
        return each;
    }

    /** One of {@link #METRICS}; null when unknown. */
    public @Nullable Number of(Metric metric) {
        return switch (metric) {
            case JOBS -> Long.valueOf(jobs.size());
            case USERS -> Long.valueOf(slowdownByUser().size());
            case CORE_SECONDS -> Long.valueOf(Math.round(usage(RecordedJob::cores)));
            case CORE_HOURS -> Double.valueOf(usage(RecordedJob::cores) / 3600);
            case GPU_HOURS ->
                attempts.stream().allMatch(it -> it.job().size().gpus() == null)
                        ? null
                        : Double.valueOf(usage(job ->
                                        Objects.requireNonNullElse(job.size().gpus(), 0))
                                / 3600);
            case WAIT_MEAN -> mean(Served::waited);
            case WAIT_MEDIAN -> percentile(waits, 50);
            case WAIT_P95 -> percentile(waits, 95);
            case WAIT_MAX -> percentile(waits, 100);
            case WAIT_TOTAL -> Long.valueOf(LongStream.of(waits).sum());
            case ELIGIBLE_WAIT_MEAN -> mean(it -> it.start() - it.eligible());
            case RUN_MEAN -> mean(Served::run);
            case BACKLOG_CORE_HOURS ->
                Double.valueOf(attempts.stream()
                                .mapToDouble(it -> (double) it.job().cores() * inside(it.submit(), it.start()))
                                .sum()
                        / 3600);
            case EXPANSION_FACTOR_MEAN -> mean(it -> it.stretch(1));
            case EXPANSION_FACTOR_MAX ->
                known(jobs.stream().mapToDouble(it -> it.stretch(1)).max());
            case BOUNDED_SLOWDOWN_MEAN -> mean(Served::boundedSlowdown);
            case WALLCLOCK_ACCURACY ->
                known(jobs.stream()
                        .filter(it -> it.job().limit() > 0)
                        .mapToDouble(
                                it -> Math.min(1, (double) it.run() / it.job().limit()))
                        .average());
            case CORES_MEAN -> to == from ? null : Double.valueOf(usage(RecordedJob::cores) / (to - from));
            case UTILIZATION ->
                to == from ? null : Double.valueOf(usage(RecordedJob::cores) / (to - from) / installedCores);
            case BACKFILLED_JOBS ->
                !jobs.isEmpty() && jobs.stream().allMatch(it -> it.backfilled() == null)
                        ? null
                        : Long.valueOf(jobs.stream()
                                .filter(it -> Boolean.TRUE.equals(it.backfilled()))
                                .count());
            case BYPASS_MEAN -> known(LongStream.of(bypasses()).average());
            case BYPASS_MAX ->
                jobs.isEmpty()
                        ? null
                        : Long.valueOf(LongStream.of(bypasses()).max().orElseThrow());
            default -> throw new IllegalArgumentException("A replay does not give " + metric);
        };
    }

    /** Jain's index of the users' mean bounded slowdowns: 1 when all are alike, 1/n when one of n bears it all. */
    public @Nullable Double fairness() {
        Collection<Double> means = slowdownByUser().values();
        double sum = means.stream().mapToDouble(mean -> mean).sum();
        return means.isEmpty()
                ? null
                : Double.valueOf(sum
                        * sum
                        / means.size()
                        / means.stream().mapToDouble(mean -> mean * mean).sum());
    }

    /** By nearest rank. */
    public static @Nullable Long percentile(long[] sorted, int percent) {
        return sorted.length == 0
                ? null
                : Long.valueOf(sorted[(int) Math.ceilDiv((long) sorted.length * percent, 100) - 1]);
    }

    private long[] bypasses() {
        long[] counts = bypasses;
        if (counts == null) {
            counts = Bypasses.of(jobs, attempts);
            bypasses = counts;
        }
        return counts;
    }

    private Map<String, Double> slowdownByUser() {
        return jobs.stream()
                .filter(it -> it.job().credentials().user() != null)
                .collect(Collectors.groupingBy(
                        it -> it.job().credentials().user(), Collectors.averagingDouble(Served::boundedSlowdown)));
    }

    private double usage(ToIntFunction<RecordedJob> amount) {
        double sum = 0;
        for (Served it : attempts) {
            if (it.end() > it.start()) {
                sum += (double) amount.applyAsInt(it.job())
                        * it.run()
                        * inside(it.start(), it.end())
                        / (it.end() - it.start());
            }
        }
        return sum;
    }

    private long inside(long start, long end) {
        return Math.clamp(end, from, to) - Math.clamp(start, from, to);
    }

    private @Nullable Double mean(ToDoubleFunction<Served> figure) {
        return known(jobs.stream().mapToDouble(figure).average());
    }

    static @Nullable Double known(OptionalDouble value) {
        return value.isPresent() ? Double.valueOf(value.getAsDouble()) : null;
    }
}
