package org.batchdeck.connector.history;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import org.batchdeck.connector.dataset.Period;
import org.jspecify.annotations.Nullable;

/** A period in words. */
public final class PeriodText {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.US);
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("d MMM uuuu HH:mm", Locale.US);

    private PeriodText() {}

    /** @param span the part of the period that has records, which stands in for an open end */
    public static String of(Period asked, @Nullable Period span, ZoneId zone) {
        Instant from = asked.from() != null || span == null ? asked.from() : span.from();
        Instant to = asked.to() != null || span == null ? asked.to() : span.to();
        if (from == null) {
            return to == null ? "All history" : "Before " + moment(to, zone);
        }
        if (to == null) {
            return "From " + moment(from, zone);
        }
        return (asked.equals(Period.ALL) ? "All history: " : "") + between(from, to, zone);
    }

    /** A sentence when the records start late or end early, lest a part of a month pass for a quiet month. */
    static Optional<String> shortfall(Period asked, @Nullable Period span, ZoneId zone) {
        if (span == null || span.from() == null || span.to() == null) {
            return asked.equals(Period.ALL) ? Optional.empty() : Optional.of("The records do not cover this period.");
        }
        boolean late = asked.from() != null && span.from().isAfter(asked.from());
        boolean early = asked.to() != null && span.to().isBefore(asked.to());
        return late || early
                ? Optional.of(
                        "The records cover only a part of this period: " + between(span.from(), span.to(), zone) + ".")
                : Optional.empty();
    }

    public static String moment(Instant moment, ZoneId zone) {
        return MINUTE.format(moment.atZone(zone));
    }

    /** Whole days read as people say them, with the last day that is part of the period. */
    private static String between(Instant from, Instant to, ZoneId zone) {
        ZonedDateTime start = from.atZone(zone);
        ZonedDateTime end = to.atZone(zone);
        if (!Step.DAY.startOf(start).equals(start) || !Step.DAY.startOf(end).equals(end)) {
            return moment(from, zone) + " to " + moment(to, zone);
        }
        String first = DAY.format(start);
        String last = DAY.format(end.minusSeconds(1));
        return first.equals(last) ? first : first + " to " + last;
    }
}
