package org.batchdeck.connector.store.internal.query;

import org.jspecify.annotations.Nullable;

/** How a metric comes from the rows of {@link Tally}. {@code docs/figures.md} has the same in words. */
sealed interface Formula {

    /** What it is over no rows. */
    default @Nullable Number idle() {
        return 0;
    }

    /** An aggregate over the attempts that ended in a period. */
    record AtEnd(String sql, @Nullable Number idle) implements Formula {}

    /**
     * An amount that is spread evenly over a phase of each attempt.
     *
     * @param rate the amount in each of the phase's {@code seconds}
     * @param total the amount in all of them
     * @param unit what the sum is divided by
     */
    record Spread(Phase phase, String rate, String total, double unit) implements Formula {}

    /** The different users whose attempts ran or ended in a period. */
    record Users() implements Formula {}
}
