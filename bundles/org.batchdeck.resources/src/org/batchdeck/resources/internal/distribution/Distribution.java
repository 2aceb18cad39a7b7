package org.batchdeck.resources.internal.distribution;

import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Node;
import org.jspecify.annotations.Nullable;

/**
 * The nodes by tenths of one measure.
 *
 * @param counts of the nodes in P0 to P9
 * @param unknown the nodes with no reading, which count in nothing else
 * @param deviation that of the population, in percentage points
 */
public record Distribution(
        Measure measure,
        List<Integer> counts,
        int unknown,
        @Nullable Double mean,
        @Nullable Double deviation) {
    public static final int BUCKETS = 10;

    public static Distribution of(Measure measure, List<Node> nodes) {
        double[] shares = nodes.stream()
                .map(measure::of)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        int[] counts = new int[BUCKETS];
        for (double share : shares) {
            counts[Math.min(BUCKETS - 1, (int) (share * BUCKETS))]++;
        }
        double mean = DoubleStream.of(shares).average().orElse(0);
        double variance = DoubleStream.of(shares)
                .map(share -> (share - mean) * (share - mean))
                .average()
                .orElse(0);
        return new Distribution(
                measure,
                IntStream.of(counts).boxed().toList(),
                nodes.size() - shares.length,
                shares.length == 0 ? null : mean,
                shares.length == 0 ? null : 100 * Math.sqrt(variance));
    }

    /** Such as "P3 30–40%". */
    public static String label(int bucket) {
        return "P" + bucket + " " + 10 * bucket + "–" + 10 * (bucket + 1) + "%";
    }

    int measured() {
        return counts.stream().mapToInt(Integer::intValue).sum();
    }
}
