package org.batchdeck.simulator.trial;

import org.jspecify.annotations.Nullable;

/**
 * When a job ran, in a replay or in reality. Times are epoch seconds.
 *
 * @param run without suspension
 * @param backfilled null when the record does not say
 * @param last false for an attempt that the replay stopped and queued again
 */
public record Served(
        RecordedJob job,
        long submit,
        long eligible,
        long start,
        long end,
        long run,
        @Nullable Boolean backfilled,
        boolean last) {
    Served(RecordedJob job, long submit, long eligible, long start, long end, long run, @Nullable Boolean backfilled) {
        this(job, submit, eligible, start, end, run, backfilled, true);
    }

    public long waited() {
        return start - submit;
    }

    /** (wait + run) / run, where a run counts as no less than so many seconds. */
    double stretch(long shortest) {
        return (double) (waited() + run) / Math.max(run, shortest);
    }

    public double boundedSlowdown() {
        return Math.max(1, stretch(10));
    }
}
