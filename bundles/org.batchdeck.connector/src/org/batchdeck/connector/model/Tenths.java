package org.batchdeck.connector.model;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes by tenths of how full they are.
 *
 * @param counts of the nodes in P0 to P9
 * @param deviation that of the population, in percentage points; null with no nodes, as is the mean
 */
public record Tenths(
        List<Integer> counts,
        @Nullable Double mean,
        @Nullable Double deviation) {
    public static final int BUCKETS = 10;

    /** @param shares one for each node, from 0 up; more than 1 counts in P9 */
    public static Tenths of(double[] shares) {
        int[] counts = new int[BUCKETS];
        double sum = 0;
        for (double share : shares) {
            counts[Math.min(BUCKETS - 1, (int) (share * BUCKETS))]++;
            sum += share;
        }
        List<Integer> all = IntStream.of(counts).boxed().toList();
        if (shares.length == 0) {
            return new Tenths(all, null, null);
        }
        double mean = sum / shares.length;
        double squares = 0;
        for (double share : shares) {
            squares += (share - mean) * (share - mean);
        }
        return new Tenths(all, mean, 100 * Math.sqrt(squares / shares.length));
    }
}
