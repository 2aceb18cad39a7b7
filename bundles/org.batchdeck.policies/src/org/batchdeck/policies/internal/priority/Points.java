package org.batchdeck.policies.internal.priority;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows priorities, which are millions on one scheduler and fractions of 1 on another. */
record Points(int decimals) {
    static Points suiting(List<Waiter> queue) {
        double largest = queue.stream()
                .mapToDouble(one -> Math.abs(one.priority().total()))
                .max()
                .orElse(0);
        return new Points(areWhole(queue) || largest >= 1000 ? 0 : largest >= 10 ? 2 : 5);
    }

    static boolean areWhole(List<Waiter> queue) {
        return queue.stream()
                .allMatch(one ->
                        one.priority().total() == Math.rint(one.priority().total()));
    }

    @Nullable
    BigDecimal of(double points) {
        return Double.isFinite(points) ? BigDecimal.valueOf(points).setScale(decimals, RoundingMode.HALF_UP) : null;
    }
}
