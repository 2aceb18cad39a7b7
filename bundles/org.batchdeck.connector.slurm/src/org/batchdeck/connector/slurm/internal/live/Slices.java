package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;
import org.batchdeck.connector.Fault;

/** How much time one sacct call may cover, going by what the last one cost. */
final class Slices {
    static final Duration WIDEST = Duration.ofDays(31);
    static final long ROWS = 20_000;
    static final Duration TIME = Duration.ofSeconds(3);

    private static final Duration NARROWEST = Duration.ofMinutes(1);

    private final InstantSource clock;
    private Duration width = Duration.ofHours(1);

    Slices(InstantSource clock) {
        this.clock = clock;
    }

    Duration width() {
        return width;
    }

    /** Makes a call that covers this span and returns its number of rows, and learns from it. */
    long measure(Duration span, LongSupplier call) {
        Instant began = clock.instant();
        long rows;
        try {
            rows = call.getAsLong();
        } catch (Fault e) {
            // It may have been too much for slurmdbd.
            set(Math.min(span.toSeconds(), width.toSeconds()) / 8.0);
            throw e;
        }
        double slowness = Duration.between(began, clock.instant()).toMillis() / (double) TIME.toMillis();
        // Where little is found the time goes into searching, and narrower slices would only search more often.
        double load = Math.max(rows / (double) ROWS, rows < ROWS / 20 ? Math.min(slowness, 0.5) : slowness);
        // A quiet stretch says little of the next.
        double fitting = span.toSeconds() / Math.max(load, rows == 0 ? 0.5 : 0.25);
        set(load > 1 ? fitting : Math.max(fitting, width.toSeconds()));
        return rows;
    }

    private void set(double seconds) {
        width = Duration.ofSeconds(Math.clamp((long) seconds, NARROWEST.toSeconds(), WIDEST.toSeconds()));
    }
}
