package org.batchdeck.simulator.trial;

import java.util.Objects;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that really ran, as far as a replay needs it. Times are epoch seconds.
 *
 * @param name empty when the record has none
 * @param counts whether it stands for a job; a requeued or still running attempt is only load
 * @param timed whether its submit time is known; if not, that is its start
 * @param limit 0 when it had none
 * @param cpuShare what it used of its cores; NaN when unknown, as for the memory
 */
public record RecordedJob(
        String id,
        String name,
        Credentials credentials,
        boolean counts,
        boolean timed,
        long submit,
        long eligible,
        long start,
        long end,
        long run,
        long limit,
        Resources size,
        double cpuShare,
        double memoryShare,
        @Nullable String hosts,
        @Nullable Boolean backfilled) {

    public int cores() {
        return Objects.requireNonNull(size.cores());
    }

    /** As it really went. */
    public Served served() {
        return new Served(this, submit, eligible, start, end, run, backfilled);
    }
}
