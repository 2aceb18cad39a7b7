package org.batchdeck.connector.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's partition, Moab's class. Its nodes name it.
 *
 * @param preferred whether jobs that name no queue go here
 * @param limitSeconds the longest wall time allowed; null when there is no limit
 * @param extra what only this scheduler has, by its own names
 */
public record Queue(
        String name,
        QueueState state,
        String nativeState,
        boolean preferred,
        @Nullable Long limitSeconds,
        Map<String, String> extra) {}
