package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/**
 * One accounting record of a job; a requeue leaves several. One whose state has not ended is open.
 *
 * @param allocated what it held while it ran
 * @param hosts a {@link HostList}
 */
public record Attempt(
        String id,
        @Nullable String name,
        JobState state,
        Role role,
        Credentials credentials,
        Resources allocated,
        @Nullable Integer requestedCores,
        JobTimes times,
        Outcome outcome,
        @Nullable String hosts) {

    /** What the record itself says about whether it stands for the job. */
    public enum Role {
        /** It does, unless the store finds that the job ran again after a node failure or preemption. */
        JOB,
        /** It is marked as requeued, so another attempt follows. */
        REQUEUED,
        /** It is a later component of a heterogeneous job; the first stands for the job. */
        COMPONENT
    }

    /**
     * What the attempt really used, and how it went.
     *
     * @param peakMemoryBytes the peak over all tasks together, not that of the largest task
     */
    public record Outcome(
            @Nullable Double cpuSeconds,
            @Nullable Long peakMemoryBytes,
            @Nullable String exitCode,
            @Nullable Boolean backfilled) {
        public static final Outcome UNKNOWN = new Outcome(null, null, null, null);
    }
}
