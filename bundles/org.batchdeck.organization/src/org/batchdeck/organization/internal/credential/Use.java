package org.batchdeck.organization.internal.credential;

import java.util.List;
import org.batchdeck.connector.limit.Holdings;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.jspecify.annotations.Nullable;

/** What a credential's jobs hold and ask for now. */
record Use(
        @Nullable Long running,
        @Nullable Long pending,
        @Nullable Long cores,
        @Nullable Long nodes,
        @Nullable Long gpus,
        @Nullable Long memoryBytes,
        @Nullable Long outstandingCoreSeconds) {
    static final Use UNKNOWN = new Use(null, null, null, null, null, null, null);
    private static final Use NONE = new Use(0L, 0L, 0L, 0L, 0L, 0L, 0L);

    static Use of(List<Job> jobs) {
        return jobs.isEmpty()
                ? NONE
                : new Use(
                        jobs.stream()
                                .filter(job -> job.state() == JobState.RUNNING)
                                .count(),
                        jobs.stream()
                                .filter(job -> job.state() == JobState.PENDING)
                                .count(),
                        Holdings.of(Limit.Measure.CORES, jobs),
                        Holdings.of(Limit.Measure.NODES, jobs),
                        Holdings.of(Limit.Measure.GPUS, jobs),
                        Holdings.of(Limit.Measure.MEMORY, jobs),
                        Holdings.of(Limit.Measure.OUTSTANDING_CORE_SECONDS, jobs));
    }
}
