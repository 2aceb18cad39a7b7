package org.batchdeck.workload.internal.site;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSample;
import org.batchdeck.connector.usage.JobSeries;

/** Picks from a series what is the job's own. A figure of a whole node takes in other jobs, and judges none. */
public final class Sampled {
    private Sampled() {}

    /** Of the whole job, in one attempt. */
    public static List<JobSeries.Point> points(JobSeries series, JobGauge gauge, int attempt) {
        return lines(series, gauge, attempt, true).getOrDefault(JobSample.WHOLE, List.of());
    }

    /** By node. */
    public static Map<String, List<JobSeries.Point>> ofNodes(JobSeries series, JobGauge gauge, int attempt) {
        return lines(series, gauge, attempt, false);
    }

    public static double seconds(JobSeries.Point point) {
        return Duration.between(point.from(), point.time()).toMillis() / 1000.0;
    }

    /** Weighted by time; NaN for none. */
    public static double mean(List<JobSeries.Point> points) {
        return points.stream()
                        .mapToDouble(point -> point.value() * seconds(point))
                        .sum()
                / points.stream().mapToDouble(Sampled::seconds).sum();
    }

    private static Map<String, List<JobSeries.Point>> lines(
            JobSeries series, JobGauge gauge, int attempt, boolean whole) {
        Map<String, List<JobSeries.Point>> lines = new LinkedHashMap<>();
        series.lines().stream()
                .filter(line -> line.gauge() == gauge
                        && line.node().equals(JobSample.WHOLE) == whole
                        && !line.origin().label().equals(JobSample.Origin.NODES))
                .forEach(line -> lines.put(
                        line.node(),
                        line.points().stream()
                                .filter(point -> point.attempt() == attempt)
                                .toList()));
        lines.values().removeIf(List::isEmpty);
        return lines;
    }
}
