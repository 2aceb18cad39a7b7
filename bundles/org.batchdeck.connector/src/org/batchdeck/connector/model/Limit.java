package org.batchdeck.connector.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bound that the scheduler enforces, in terms that are the same for all of them.
 *
 * @param holder the credential on which it is set
 * @param setting the id of the holder's setting that gives it
 * @param resource the scheduler's own name of what is counted; empty unless the measure is {@link Measure#OTHER}
 * @param covers the jobs that count against it. Of each kind that is named, a job must have one; an account includes
 *     those below it. None is all jobs.
 * @param soft it may be passed while the cluster has nothing else to run
 * @param used the scheduler's own count; null where it gives none, and the running jobs must be counted
 */
public record Limit(
        Credential.Ref holder,
        String setting,
        Measure measure,
        String resource,
        Scope scope,
        List<Credential.Ref> covers,
        @Nullable Double soft,
        @Nullable Double hard,
        @Nullable Double used) {
    /** What is counted. Memory is in bytes, and times are in seconds. */
    public enum Measure {
        JOBS,
        /** Running or pending. */
        SUBMITTED_JOBS,
        CORES,
        NODES,
        GPUS,
        MEMORY,
        WALL_TIME,
        /** What the running jobs may still use. */
        OUTSTANDING_CORE_SECONDS,
        /** What has been used. */
        CORE_SECONDS,
        OTHER
    }

    /** Whether the jobs that it covers count together, or apart. */
    public enum Scope {
        TOTAL,
        PER_USER,
        PER_ACCOUNT,
        PER_NODE,
        PER_JOB
    }
}
