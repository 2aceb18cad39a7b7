package org.batchdeck.statistics.internal.chart;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Step;

/**
 * The period that another is compared with. It lies whole months earlier if the other is made of months, else whole
 * days, so that the times of day agree; a part of a day that does not start at midnight is compared with the time just before.
 *
 * @param from the start of the period that it comes before
 */
record Previous(ZonedDateTime from, long amount, ChronoUnit unit) {
    /** "-7d" was read a moment before the present was. */
    private static final long SLACK_SECONDS = 60;

    /** Empty for a period with no start. */
    static Optional<Previous> of(Period period, ZonedDateTime now) {
        if (period.from() == null) {
            return Optional.empty();
        }
        ZonedDateTime from = period.from().atZone(now.getZone());
        ZonedDateTime to = period.to() == null ? now : period.to().atZone(now.getZone());
        ZonedDateTime last = to.minusSeconds(period.to() == null ? SLACK_SECONDS : 1);
        long days = Math.max(0, ChronoUnit.DAYS.between(from, last)) + 1;
        if (days > 1 && starts(Step.MONTH, from) && (period.to() == null || starts(Step.MONTH, to))) {
            return Optional.of(new Previous(from, ChronoUnit.MONTHS.between(from, last) + 1, ChronoUnit.MONTHS));
        }
        long seconds = Math.max(1, ChronoUnit.SECONDS.between(from, to));
        if (starts(Step.DAY, from) || seconds > Duration.ofHours(23).toSeconds()) {
            // "-30d" is 30 times 24 hours, which is an hour more than 30 days across a change of the clocks.
            long whole = starts(Step.DAY, from) ? days : Math.ceilDiv(seconds - SLACK_SECONDS, 86_400);
            return Optional.of(new Previous(from, whole, ChronoUnit.DAYS));
        }
        return Optional.of(new Previous(from, seconds, ChronoUnit.SECONDS));
    }

    /** As far into it as this moment is into the other period. */
    Period until(Instant end) {
        return new Period(from.minus(amount, unit).toInstant(), shift(end, Step.MONTH));
    }

    /** The moment that answers to an edge of the other period: the nth day to the nth day, the nth month to the nth. */
    Instant shift(Instant edge, Step step) {
        ZonedDateTime moment = edge.atZone(from.getZone());
        ZonedDateTime shifted = unit == ChronoUnit.MONTHS && step != Step.MONTH
                ? moment.minusDays(ChronoUnit.DAYS.between(from.minus(amount, unit), from))
                : moment.minus(amount, unit);
        boolean noSuchDay =
                unit == ChronoUnit.MONTHS && step == Step.MONTH && shifted.getDayOfMonth() != moment.getDayOfMonth();
        ZonedDateTime found = noSuchDay ? Step.MONTH.after(shifted) : shifted;
        return (found.isAfter(from) ? from : found).toInstant();
    }

    private static boolean starts(Step step, ZonedDateTime moment) {
        return step.startOf(moment).equals(moment);
    }
}
