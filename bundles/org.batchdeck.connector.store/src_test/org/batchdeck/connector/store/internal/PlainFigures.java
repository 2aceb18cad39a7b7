package org.batchdeck.connector.store.internal;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.QosTargets;
import org.batchdeck.connector.model.JobState;

/** The metrics of some attempts in the seconds from one moment to another, worked out without the store. */
record PlainFigures(List<Draft> attempts, RandomLog log, long from, long to) {
    static final List<Metric> METRICS = Arrays.stream(Metric.values())
            .filter(metric -> metric != Metric.UTILIZATION
                    && metric != Metric.AVAILABILITY
                    && metric != Metric.RESERVED_IDLE_CORE_HOURS)
            .toList();

    static final QosTargets TARGETS = new QosTargets(
            Map.of("high", new QosTargets.Target(3600L, null), "normal", new QosTargets.Target(null, 1.5)));

    Number of(Metric metric) {
        return switch (metric) {
            case JOBS -> ended().count();
            case USERS ->
                attempts.stream()
                        .filter(it -> endsHere(it) || runsHere(it))
                        .map(it -> it.user)
                        .distinct()
                        .count();
            case CORE_SECONDS -> usage(it -> it.cores, 1).longValue();
            case CORE_HOURS -> usage(it -> it.cores, 3600);
            case NODE_HOURS -> usage(it -> it.nodes, 3600);
            case GPU_HOURS -> usage(it -> it.gpus, 3600);
            case MEMORY_GIB_HOURS -> usage(it -> it.memory, 3600.0 * 1024 * 1024 * 1024);
            case CORES_MEAN -> usage(it -> it.cores, to - from);
            case NODES_MEAN -> usage(it -> it.nodes, to - from);
            case WAIT_MEAN -> known(started().mapToDouble(PlainFigures::wait).average());
            case WAIT_MEDIAN -> waitAtRank(50);
            case WAIT_P95 -> waitAtRank(95);
            case WAIT_MAX -> waitAtRank(100);
            case WAIT_TOTAL -> started().mapToDouble(PlainFigures::wait).sum();
            case ELIGIBLE_WAIT_MEAN ->
                known(started()
                        .filter(it -> it.eligible != null)
                        .mapToDouble(it -> seconds(it.start) - seconds(it.eligible))
                        .average());
            case BACKLOG_CORE_HOURS ->
                attempts.stream()
                                .mapToDouble(it -> it.requested
                                        * (inside(it.start == null ? it.end : it.start) - inside(it.submit)))
                                .sum()
                        / 3600;
            case EXPANSION_FACTOR_MEAN -> known(stretches(1).average());
            case EXPANSION_FACTOR_MAX -> known(stretches(1).max());
            case BOUNDED_SLOWDOWN_MEAN ->
                known(stretches(10).map(value -> Math.max(1, value)).average());
            case WALLCLOCK_ACCURACY ->
                known(started()
                        .filter(it -> it.limit != null)
                        .mapToDouble(it -> (double) Math.min(it.run, it.limit) / it.limit)
                        .average());
            case CPU_EFFICIENCY -> ratio(it -> it.cpu != null, it -> it.cpu, it -> it.cores * it.run);
            case MEMORY_EFFICIENCY ->
                ratio(
                        it -> it.peak != null && it.memory != null,
                        it -> (double) it.peak / it.memory * it.run,
                        it -> it.run);
            case BACKFILLED_JOBS -> backfilled();
            default -> ofScheduling(metric);
        };
    }

    private Number ofScheduling(Metric metric) {
        return switch (metric) {
            case COMPLETED_JOBS ->
                ended().filter(it -> it.state == JobState.COMPLETED).count();
            case REQUESTED_CORE_HOURS -> spread(it -> it.limit == null ? null : it.cores * it.limit);
            case CPU_HOURS -> spread(it -> it.cpu);
            case BACKFILLED_CORE_HOURS ->
                usage(it -> it.backfilled == null ? null : (Number) (it.backfilled ? it.cores : 0), 3600);
            case RUN_MEAN -> known(started().mapToDouble(it -> it.run).average());
            case RUN_MAX -> known(started().mapToDouble(it -> it.run).max());
            case RUN_TOTAL -> started().mapToDouble(it -> it.run).sum();
            case SIZE_MEAN -> known(started().mapToDouble(it -> it.cores).average());
            case SIZE_MAX ->
                started().map(it -> (long) it.cores).max(Long::compare).orElse(null);
            case GPU_EFFICIENCY ->
                ratio(
                        it -> it.gpuUse != null && it.gpus != null && it.gpus > 0,
                        it -> it.gpuUse * it.gpus * it.run,
                        it -> it.gpus * it.run);
            case QOS_DELIVERED ->
                known(started()
                        .filter(it -> it.requestedQos != null)
                        .mapToDouble(it -> it.qos.equals(it.requestedQos) ? 1 : 0)
                        .average());
            case BYPASS_MEAN -> known(bypasses().mapToDouble(count -> count).average());
            case BYPASS_MAX -> bypasses().max(Long::compare).orElse(null);
            case QOS_TARGET_MET ->
                known(started()
                        .filter(it -> !it.qos.equals("low"))
                        .mapToDouble(it -> (it.qos.equals("high")
                                        ? wait(it) <= 3600
                                        : wait(it) + it.run <= 1.5 * Math.max(it.run, 1))
                                ? 1
                                : 0)
                        .average());
            default -> throw new IllegalArgumentException("Attempts alone do not give " + metric);
        };
    }

    private Stream<Long> bypasses() {
        return started()
                .filter(it -> it.queue != null)
                .map(it -> log.attempts().stream()
                        .filter(other ->
                                it.queue.equals(other.queue) && other.start != null && other.submit.isAfter(it.submit))
                        .filter(other -> other.start.isBefore(it.start)
                                && !other.start.isBefore(it.eligible == null ? it.submit : it.eligible))
                        .count());
    }

    private Long backfilled() {
        if (started().findAny().isPresent() && started().allMatch(it -> it.backfilled == null)) {
            return null;
        }
        return started().filter(it -> Boolean.TRUE.equals(it.backfilled)).count();
    }

    private Double usage(Function<Draft, Number> amount, double unit) {
        return sum(amount, this::runHere, unit);
    }

    private Double spread(Function<Draft, Number> total) {
        return sum(
                total,
                it -> it.run > 0 ? (double) runHere(it) / it.run : inside(it.start) == seconds(it.start) ? 1 : 0,
                3600);
    }

    private Double sum(Function<Draft, Number> amount, ToDoubleFunction<Draft> factor, double unit) {
        List<Draft> running = attempts.stream().filter(this::runsHere).toList();
        double[] parts = running.stream()
                .filter(it -> amount.apply(it) != null)
                .mapToDouble(it -> amount.apply(it).doubleValue() * factor.applyAsDouble(it))
                .toArray();
        return parts.length == 0 && !running.isEmpty()
                ? null
                : Arrays.stream(parts).sum() / unit;
    }

    private long runHere(Draft it) {
        long start = seconds(it.start);
        long length = seconds(it.end) - start;
        return length == 0
                ? 0
                : it.run * (inside(it.end) - start) / length - it.run * (inside(it.start) - start) / length;
    }

    private Double ratio(Predicate<Draft> measured, ToDoubleFunction<Draft> used, ToDoubleFunction<Draft> held) {
        List<Draft> both = started().filter(measured).filter(it -> it.run > 0).toList();
        return both.isEmpty()
                ? null
                : both.stream().mapToDouble(used).sum()
                        / both.stream().mapToDouble(held).sum();
    }

    private Double waitAtRank(int percent) {
        double[] waits = started().mapToDouble(PlainFigures::wait).sorted().toArray();
        return waits.length == 0 ? null : waits[Math.ceilDiv(waits.length * percent, 100) - 1];
    }

    private DoubleStream stretches(int shortest) {
        return started().mapToDouble(it -> (wait(it) + it.run) / Math.max(it.run, shortest));
    }

    private Stream<Draft> ended() {
        return attempts.stream().filter(log.jobs()::contains).filter(this::endsHere);
    }

    private Stream<Draft> started() {
        return ended().filter(it -> it.start != null);
    }

    private boolean endsHere(Draft it) {
        return seconds(it.end) >= from && seconds(it.end) < to;
    }

    private boolean runsHere(Draft it) {
        return it.start != null && (inside(it.end) > inside(it.start) || (it.start.equals(it.end) && endsHere(it)));
    }

    private long inside(Instant time) {
        return Math.clamp(seconds(time), from, to);
    }

    private static double wait(Draft it) {
        return seconds(it.start) - seconds(it.submit);
    }

    private static long seconds(Instant time) {
        return time.getEpochSecond();
    }

    private static Double known(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
