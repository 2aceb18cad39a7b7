package org.batchdeck.workload.internal.insight;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;
import org.batchdeck.workload.internal.site.Sampled;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt used, from its samples where they cover enough of it, and else from accounting.
 *
 * @param index the attempt's place in the series
 */
record Use(JobSeries series, int index) {
    /** A GPU below this is idle. */
    static final double IDLE_GPU = 0.05;

    private static final double COVERED = 0.5;
    private static final double BUSY_PERCENTILE = 0.95;
    /** A node with less than this share of the busiest one's CPU use is idle. */
    private static final double IDLE_NODE = 0.1;
    /** Where nodes are not told apart, one is taken to need up to this many even shares of the memory. */
    private static final int UNEVEN = 2;

    /** @param lasting whether it went on to the last sample */
    record Lull(Instant from, Instant to, boolean lasting) {
        long seconds() {
            return Duration.between(from, to).toSeconds();
        }
    }

    Attempt attempt() {
        return series.attempts().get(index);
    }

    Resources held() {
        return attempt().allocated();
    }

    int nodes() {
        return Math.max(1, Objects.requireNonNullElse(held().nodes(), 1));
    }

    long run() {
        return Objects.requireNonNullElse(attempt().times().runSeconds(), 0L);
    }

    List<JobSeries.Point> points(JobGauge gauge) {
        return Sampled.points(series, gauge, index);
    }

    boolean isSampled(JobGauge gauge) {
        return covers(points(gauge));
    }

    @Nullable
    Double meanCores() {
        return isSampled(JobGauge.CPU)
                ? Double.valueOf(Sampled.mean(points(JobGauge.CPU)))
                : run() > 0 && attempt().outcome().cpuSeconds() instanceof Double cpu ? cpu / run() : null;
    }

    /** What it stayed within for 95% of the time, or its mean if that is more or there are no samples. */
    @Nullable
    Double busyCores() {
        Double mean = meanCores();
        if (mean != null && isSampled(JobGauge.CPU)) {
            List<JobSeries.Point> points = points(JobGauge.CPU).stream()
                    .sorted(Comparator.comparingDouble(JobSeries.Point::value))
                    .toList();
            double left = BUSY_PERCENTILE
                    * points.stream().mapToDouble(Sampled::seconds).sum();
            for (JobSeries.Point point : points) {
                left -= Sampled.seconds(point);
                if (left <= 0) {
                    return Math.max(mean, point.value());
                }
            }
        }
        return mean;
    }

    /** Of all nodes together. A few samples alone may have missed it. */
    @Nullable
    Long peakMemory() {
        Long recorded = attempt().outcome().peakMemoryBytes();
        return recorded == null && !isSampled(JobGauge.MEMORY)
                ? null
                : Long.valueOf(Math.max(Objects.requireNonNullElse(recorded, 0L), peak(points(JobGauge.MEMORY))));
    }

    boolean isMemoryVirtual() {
        return series.lines().stream()
                .anyMatch(line ->
                        line.gauge() == JobGauge.MEMORY && line.origin().label().equals(JobSample.Origin.VIRTUAL));
    }

    /** The least that its fullest node is known to have used; 0 if nothing is known. */
    long fullestNode() {
        long whole = Math.max(Objects.requireNonNullElse(peakMemory(), 0L), peak(points(JobGauge.MEMORY)));
        return Sampled.ofNodes(series, JobGauge.MEMORY, index).values().stream()
                .mapToLong(Use::peak)
                .reduce(whole / nodes(), Math::max);
    }

    /** The most that one node is taken to need. */
    @Nullable
    Long memoryOfANode() {
        return peakMemory() instanceof Long peak
                ? Long.valueOf(
                        ofEachNode(JobGauge.MEMORY).isEmpty() ? Math.min(peak, UNEVEN * fullestNode()) : fullestNode())
                : null;
    }

    /** Mean cores by node; empty unless every node was sampled. */
    Map<String, Double> coresByNode() {
        Map<String, Double> means = new LinkedHashMap<>();
        ofEachNode(JobGauge.CPU).forEach((node, points) -> means.put(node, Sampled.mean(points)));
        return means;
    }

    /** None where all are idle. */
    List<String> idleNodes() {
        Map<String, Double> means = coresByNode();
        double most = means.values().stream().reduce(0.0, Math::max);
        return means.entrySet().stream()
                .filter(node -> most >= COVERED && node.getValue() < IDLE_NODE * most)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Nullable
    Double gpuUse() {
        return isSampled(JobGauge.GPU_USE)
                ? Double.valueOf(Sampled.mean(points(JobGauge.GPU_USE)))
                : attempt().outcome().gpuUse();
    }

    /** The longest unbroken run of samples with idle GPUs. */
    Optional<Lull> gpuLull() {
        List<JobSeries.Point> points = points(JobGauge.GPU_USE);
        List<Lull> lulls = new ArrayList<>();
        boolean open = false;
        for (JobSeries.Point point : points) {
            boolean idle = point.value() < IDLE_GPU;
            if (idle) {
                boolean joined = open
                        && Duration.between(lulls.getLast().to(), point.from()).toMinutes() == 0;
                lulls.add(new Lull(
                        joined ? lulls.removeLast().from() : point.from(),
                        point.time(),
                        point.equals(points.getLast())));
            }
            open = idle;
        }
        return lulls.stream().max(Comparator.comparingLong(Lull::seconds));
    }

    private Map<String, List<JobSeries.Point>> ofEachNode(JobGauge gauge) {
        Map<String, List<JobSeries.Point>> lines = Sampled.ofNodes(series, gauge, index);
        return lines.size() >= nodes() && lines.values().stream().allMatch(this::covers) ? lines : Map.of();
    }

    private boolean covers(List<JobSeries.Point> points) {
        double seconds = points.stream().mapToDouble(Sampled::seconds).sum();
        return seconds > 0 && seconds >= COVERED * run();
    }

    private static long peak(List<JobSeries.Point> points) {
        return Math.round(
                points.stream().mapToDouble(JobSeries.Point::value).max().orElse(0));
    }
}
