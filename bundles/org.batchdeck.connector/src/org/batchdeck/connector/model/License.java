package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One licensed feature, as the scheduler or a licence server counts it.
 *
 * @param server where it is counted; null when that is the scheduler itself
 * @param total null when it is uncounted
 * @param reserved set aside and not in use
 * @param holders null when they are unknown
 */
public record License(
        String name,
        @Nullable String server,
        @Nullable Long total,
        @Nullable Long used,
        @Nullable Long reserved,
        @Nullable List<Holder> holders) {
    public record Holder(
            @Nullable String user,
            @Nullable String host,
            @Nullable String job,
            long count,
            @Nullable Instant since) {}
}
