package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.JobState;

/** Hears of each attempt as it ends. */
@FunctionalInterface
public interface Ledger {
    Ledger NONE = (job, state, requeued) -> {};

    void ended(DemoJob job, JobState state, boolean requeued);

    /** Hears of a running attempt just before its nodes change. */
    default void resized(DemoJob job, long now) {}
}
