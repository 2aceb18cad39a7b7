package org.batchdeck.workload.internal.sizing;

import java.util.Comparator;
import java.util.Objects;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * What a whole job holds.
 *
 * @param type of machine; empty for a size that is none
 * @param memoryBytes 0 when the job's record has none, and memory is then not judged
 * @param price for an hour; null if unknown
 */
record Size(
        String type,
        long cores,
        long memoryBytes,
        long gpus,
        @Nullable Double price) {
    /** Those with no price come last, and the smaller of two first. */
    static final Comparator<Size> CHEAPEST = Comparator.<Size>comparingDouble(
                    size -> Objects.requireNonNullElse(size.price, Double.POSITIVE_INFINITY))
            .thenComparingLong(Size::gpus)
            .thenComparingLong(Size::cores)
            .thenComparingLong(Size::memoryBytes);

    Size times(int nodes) {
        return nodes == 1
                ? this
                : new Size(
                        nodes + " × " + type,
                        cores * nodes,
                        memoryBytes * nodes,
                        gpus * nodes,
                        price == null ? null : price * nodes);
    }

    boolean holds(long someCores, long someMemory) {
        return cores >= someCores && memoryBytes >= someMemory;
    }

    String words() {
        return Words.count(cores, "core") + (memoryBytes == 0 ? "" : " and " + Sizes.format(memoryBytes));
    }
}
