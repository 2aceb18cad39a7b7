package org.batchdeck.connector.history;

import java.util.Map;
import org.batchdeck.connector.dataset.Period;
import org.jspecify.annotations.Nullable;

/**
 * What the ended attempts of one value of a dimension, in one queue and QoS, held and left idle.
 *
 * @param memory in GiB
 */
public record Waste(
        @Nullable String key,
        @Nullable String queue,
        @Nullable String qos,
        long attempts,
        Hours cores,
        Hours gpus,
        Hours memory) {
    /**
     * Hours of one resource. A sum is null when no attempt has what it takes.
     *
     * @param measured those of {@code held} whose use is known, as {@code used} and {@code idle} are
     * @param idle without what a {@link Grant} excuses
     */
    public record Hours(
            @Nullable Double held,
            @Nullable Double measured,
            @Nullable Double used,
            @Nullable Double idle) {
        public Hours plus(Hours other) {
            return new Hours(
                    sum(held, other.held), sum(measured, other.measured), sum(used, other.used), sum(idle, other.idle));
        }

        /** Idle hours; unknown if something was held, or may have been, and none of it was measured. */
        public @Nullable Double wasted() {
            return held != null && held == 0 ? held : isMeasured() ? idle : null;
        }

        public @Nullable Double efficiency() {
            return used == null || measured == null || measured == 0 ? null : used / measured;
        }

        /** The share of what was held whose use is known. */
        public @Nullable Double coverage() {
            return held == null || held == 0 ? null : (measured == null ? 0 : measured) / held;
        }

        private boolean isMeasured() {
            return measured != null && measured > 0;
        }
    }

    /**
     * @param period usage is split at its edges
     * @param grants by queue
     * @param otherwise for every other queue
     */
    public record Query(Dimension by, Period period, Map<String, Grant> grants, Grant otherwise) {}

    /** Unknown only if both are. */
    public static @Nullable Double sum(@Nullable Double one, @Nullable Double other) {
        return one == null ? other : other == null ? one : Double.valueOf(one + other);
    }
}
