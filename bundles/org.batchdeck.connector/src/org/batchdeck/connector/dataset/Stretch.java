package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time that may lie partly or wholly in the future, which a table draws on a time axis.
 *
 * @param to null when no end is set
 * @param now when this was seen; what lies before it has happened
 */
public record Stretch(Instant from, @Nullable Instant to, Instant now) {

    /** As ISO 8601 writes an interval, with two dots for an open end. */
    @Override
    public String toString() {
        return from.truncatedTo(ChronoUnit.SECONDS) + "/" + (to == null ? ".." : to.truncatedTo(ChronoUnit.SECONDS));
    }
}
