package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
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
    /** Tells it from a feature of the same name that is counted elsewhere. */
    public String key() {
        return server == null || name.contains("@") ? name : name + "@" + server;
    }

    /** What anyone could take now; null when it is uncounted, or its use is unknown. */
    public @Nullable Long available() {
        return total == null || used == null
                ? null
                : Math.max(0, total - used - Objects.requireNonNullElse(reserved, 0L));
    }

    public record Holder(
            @Nullable String user,
            @Nullable String host,
            @Nullable String job,
            long count,
            @Nullable Instant since) {}
}
