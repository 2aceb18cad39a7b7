package org.batchdeck.connector.model;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import org.jspecify.annotations.Nullable;

/** Sums in which unknown is not 0. */
public final class Totals {
    private Totals() {}

    /** Gives null for unknown. */
    @FunctionalInterface
    public interface Amount<T> {
        @Nullable
        Number of(T item);
    }

    /** The sum of the known amounts: 0 over no items, and unknown over items that all lack one. */
    public static <T> @Nullable Long sum(Collection<T> items, Amount<T> amount) {
        DoubleSummaryStatistics known = known(items, amount);
        return known.getCount() == 0 && !items.isEmpty() ? null : Math.round(known.getSum());
    }

    public static <T> @Nullable Double mean(Collection<T> items, Amount<T> amount) {
        DoubleSummaryStatistics known = known(items, amount);
        return known.getCount() == 0 ? null : known.getAverage();
    }

    public static @Nullable Double ratio(@Nullable Number part, @Nullable Number whole) {
        return part == null || whole == null || whole.doubleValue() == 0
                ? null
                : part.doubleValue() / whole.doubleValue();
    }

    /** Allocated cores over installed cores. */
    public static @Nullable Double utilization(Collection<Node> nodes) {
        return ratio(
                sum(nodes, node -> node.allocated().cores()),
                sum(nodes, node -> node.installed().cores()));
    }

    private static <T> DoubleSummaryStatistics known(Collection<T> items, Amount<T> amount) {
        DoubleSummaryStatistics known = new DoubleSummaryStatistics();
        for (T item : items) {
            Number value = amount.of(item);
            if (value != null) {
                known.accept(value.doubleValue());
            }
        }
        return known;
    }
}
