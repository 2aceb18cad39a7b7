package org.batchdeck.connector.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job's place in the queue.
 *
 * @param eligibility null unless the job is pending
 * @param reason the scheduler's own word for why it waits
 * @param restarts how often it has been requeued
 * @param expectedHosts a {@link HostList} of the nodes that the scheduler plans to start it on
 */
public record Standing(
        @Nullable Eligibility eligibility,
        @Nullable String reason,
        @Nullable Long priority,
        @Nullable Integer restarts,
        @Nullable Instant expectedStart,
        @Nullable String expectedHosts) {
    /** From a scheduler that does not say where a job will run. */
    public Standing(
            @Nullable Eligibility eligibility,
            @Nullable String reason,
            @Nullable Long priority,
            @Nullable Integer restarts,
            @Nullable Instant expectedStart) {
        this(eligibility, reason, priority, restarts, expectedStart, null);
    }
}
