package org.batchdeck.workload.internal.sizing;

import java.time.Instant;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.usage.JobGauge;
import org.batchdeck.connector.usage.JobSeries;

/** A run cut into stretches in which nothing changes. What was not sampled is NaN. */
final class Trace {
    /** Above this share of its size, a job may have wanted more. */
    static final double PINNED = 0.95;

    private static final long JOINED_MILLIS = 2000;

    private final Instant start;
    private final long[] edges;
    private final Map<JobGauge, double[]> values = new EnumMap<>(JobGauge.class);

    /** @param points of a gauge, in order of time */
    Trace(Instant start, Instant end, Function<JobGauge, List<JobSeries.Point>> points) {
        this.start = start;
        long length = millis(end);
        List<JobGauge> gauges = List.of(JobGauge.CPU, JobGauge.MEMORY, JobGauge.SWAP);
        edges = LongStream.concat(
                        LongStream.of(0, length),
                        gauges.stream()
                                .flatMap(gauge -> points.apply(gauge).stream())
                                .flatMapToLong(point -> LongStream.of(millis(point.from()), millis(point.time()))))
                .filter(edge -> edge >= 0 && edge <= length)
                .sorted()
                .distinct()
                .toArray();
        for (JobGauge gauge : gauges) {
            double[] line = new double[edges.length - 1];
            Arrays.fill(line, Double.NaN);
            int at = 0;
            long reached = 0;
            for (JobSeries.Point point : points.apply(gauge)) {
                // Rounds are never quite even, and a gap of a moment would restart the timers.
                long from = millis(point.from()) - reached <= JOINED_MILLIS ? reached : millis(point.from());
                reached = millis(point.time());
                for (; at < line.length && edges[at] < reached; at++) {
                    line[at] = edges[at] >= from ? point.value() : Double.NaN;
                }
            }
            values.put(gauge, line);
        }
    }

    Instant start() {
        return start;
    }

    int stretches() {
        return edges.length - 1;
    }

    double seconds(int stretch) {
        return (edges[stretch + 1] - edges[stretch]) / 1000.0;
    }

    double seconds() {
        return edges[stretches()] / 1000.0;
    }

    /** A value for each stretch, which must not be changed. */
    double[] line(JobGauge gauge) {
        return Objects.requireNonNull(values.get(gauge));
    }

    /** For how long the gauge was known, and at least this high. */
    double secondsFrom(JobGauge gauge, double least) {
        double[] line = line(gauge);
        return IntStream.range(0, line.length)
                .filter(at -> line[at] >= least)
                .mapToDouble(this::seconds)
                .sum();
    }

    private long millis(Instant time) {
        return time.toEpochMilli() - start.toEpochMilli();
    }
}
