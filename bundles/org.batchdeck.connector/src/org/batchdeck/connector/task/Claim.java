package org.batchdeck.connector.task;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The latest occurrence of a task, written down before it runs.
 *
 * @param restsUntil null until the run has ended
 */
record Claim(Instant started, String runner, @Nullable Instant restsUntil) {
    /** A clock that was set back must not stop collection, nor make anything else happen twice. */
    boolean allows(Task task, Instant now) {
        if (now.isBefore(started)) {
            return task.repeatable();
        }
        return occurrence(now, task.every()) > occurrence(started, task.every())
                && (restsUntil == null || !now.isBefore(restsUntil));
    }

    static long occurrence(Instant moment, Duration every) {
        return Math.floorDiv(moment.toEpochMilli(), every.toMillis());
    }
}
