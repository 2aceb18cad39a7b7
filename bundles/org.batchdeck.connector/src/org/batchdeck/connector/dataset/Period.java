package org.batchdeck.connector.dataset;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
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
        return parse(from, to, ZonedDateTime.now(zone).truncatedTo(ChronoUnit.SECONDS));
    }

    /** As if it were this moment. */
    public static Period parse(@Nullable String from, @Nullable String to, ZonedDateTime now) {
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

    /** What the two have in common. */
    public Optional<Period> overlap(Period other) {
        return meets(other)
                ? Optional.of(new Period(
                        from == null || (other.from != null && other.from.isAfter(from)) ? other.from : from,
                        to == null || (other.to != null && other.to.isBefore(to)) ? other.to : to))
                : Optional.empty();
    }

    /** Of one that has both ends. */
    public Duration length() {
        return Duration.between(Objects.requireNonNull(from), Objects.requireNonNull(to));
    }
}
