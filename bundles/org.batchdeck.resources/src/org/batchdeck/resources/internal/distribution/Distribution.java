package org.batchdeck.resources.internal.distribution;

import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Tenths;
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
    public static final int BUCKETS = Tenths.BUCKETS;

    public static Distribution of(Measure measure, List<Node> nodes) {
        double[] shares = nodes.stream()
                .map(measure::of)
                .filter(Objects::nonNull)
                .mapToDouble(Double::doubleValue)
                .toArray();
        Tenths tenths = Tenths.of(shares);
        return new Distribution(
                measure, tenths.counts(), nodes.size() - shares.length, tenths.mean(), tenths.deviation());
    }

    /** Such as "P3 30–40%". */
    public static String label(int bucket) {
        return "P" + bucket + " " + 10 * bucket + "–" + 10 * (bucket + 1) + "%";
    }

    int measured() {
        return counts.stream().mapToInt(Integer::intValue).sum();
    }
}
