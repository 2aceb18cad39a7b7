package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/**
 * One accounting record of a job; a requeue leaves several. One whose state has not ended is open.
 *
 * @param allocated what it held while it ran
 * @param hosts a {@link HostList}
 * @param billing the units that the scheduler weighs its allocation as, such as Slurm's {@code billing}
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
        @Nullable String hosts,
        @Nullable String template,
        @Nullable String requestedQos,
        @Nullable Long billing) {
    /** From a record with no billing units. */
    public Attempt(
            String id,
            @Nullable String name,
            JobState state,
            Role role,
            Credentials credentials,
            Resources allocated,
            @Nullable Integer requestedCores,
            JobTimes times,
            Outcome outcome,
            @Nullable String hosts,
            @Nullable String template,
            @Nullable String requestedQos) {
        this(
                id,
                name,
                state,
                role,
                credentials,
                allocated,
                requestedCores,
                times,
                outcome,
                hosts,
                template,
                requestedQos,
                null);
    }

    /** From a record that names no job template, and no QoS but the one that it ran in. */
    public Attempt(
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
        this(id, name, state, role, credentials, allocated, requestedCores, times, outcome, hosts, null, null);
    }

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
     * @param gpuUse the mean over its GPUs and its run time, from 0 to 1
     */
    public record Outcome(
            @Nullable Double cpuSeconds,
            @Nullable Long peakMemoryBytes,
            @Nullable String exitCode,
            @Nullable Boolean backfilled,
            @Nullable Double gpuUse) {
        public static final Outcome UNKNOWN = new Outcome(null, null, null, null);

        public Outcome(
                @Nullable Double cpuSeconds,
                @Nullable Long peakMemoryBytes,
                @Nullable String exitCode,
                @Nullable Boolean backfilled) {
            this(cpuSeconds, peakMemoryBytes, exitCode, backfilled, null);
        }
    }
}
