package org.batchdeck.connector.model;

import org.jspecify.annotations.Nullable;

/**
 * The scheduler's controller.
 *
 * @param name the cluster's name in the scheduler's own configuration
 * @param mode how it schedules, in a few words, such as "backfill"
 * @param status such as "up", or "up on the backup controller"
 * @param accounting whether it keeps accounting records
 * @param paused whether its own switch for starting jobs is off
 */
public record Scheduler(
        String product,
        @Nullable String version,
        @Nullable String name,
        @Nullable String host,
        @Nullable Integer port,
        @Nullable String mode,
        String status,
        boolean accounting,
        boolean paused) {
    public Scheduler(
            String product,
            @Nullable String version,
            @Nullable String name,
            @Nullable String host,
            @Nullable Integer port,
            @Nullable String mode,
            String status,
            boolean accounting) {
        this(product, version, name, host, port, mode, status, accounting, false);
    }

    /** Such as "Slurm 22.05.8". */
    public String software() {
        return version == null ? product : product + " " + version;
    }
}
