package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Moments;
import org.jspecify.annotations.Nullable;

/** The time {@code [from, to)}. A null end is open, and with both open it is all history. */
public record Period(@Nullable Instant from, @Nullable Instant to) {
    public static final Period ALL = new Period(null, null);

    public Period {
        if (from != null && to != null && !from.isBefore(to)) {
            throw Fault.badInput("The period must end after it starts, but runs from " + from + " to " + to + ".");
        }
    }

    /** From two {@link Moments}; one that is null or blank leaves that end open. */
    public static Period parse(@Nullable String from, @Nullable String to, ZoneId zone) {
        ZonedDateTime now = ZonedDateTime.now(zone).truncatedTo(ChronoUnit.SECONDS);
        return new Period(
                from == null || from.isBlank() ? null : Moments.parse(from, now),
                to == null || to.isBlank() ? null : Moments.parse(to, now));
    }

    public boolean holds(Instant moment) {
        return (from == null || !moment.isBefore(from)) && (to == null || moment.isBefore(to));
    }

    public boolean meets(Period other) {
        return (from == null || other.to == null || from.isBefore(other.to))
                && (to == null || other.from == null || other.from.isBefore(to));
    }
}
