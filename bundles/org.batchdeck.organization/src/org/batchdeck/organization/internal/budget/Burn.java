package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.batchdeck.organization.internal.budget.Budget.Span;
import org.batchdeck.organization.internal.charge.Tariff;
import org.jspecify.annotations.Nullable;

/**
 * How one budget has been used, and how it will be at its present rate.
 *
 * @param blind why its usage cannot be told at all; null when it can
 */
record Burn(
        Settlement.Course course,
        Evidence evidence,
        @Nullable String blind) {
    static final int RATE_DAYS = 14;
    private static final BigDecimal FARTHEST_DAYS = BigDecimal.valueOf(36_500);

    Budget budget() {
        return course.budget();
    }

    /** The present period; the last of a budget that has ended, and the first of one to come. */
    Span window() {
        Span life = budget().life();
        return budget().windowOn(Budget.later(
                life.from(), Budget.earlier(evidence.today(), life.until().minusDays(1))));
    }

    boolean holds() {
        return budget().life().holds(evidence.today());
    }

    /** What counts against it at the end of a day of its life, as far as that is known. */
    BigDecimal usedBy(LocalDate day) {
        return Tariff.round(course.used().in(upTo(day)), 12);
    }

    Span upTo(LocalDate day) {
        return new Span(budget().windowOn(day).from(), day.plusDays(1));
    }

    /** Why more may have been used in these days than is counted. */
    Optional<String> doubtIn(Span days) {
        return Optional.ofNullable(blind)
                .or(() -> evidence.gapIn(days))
                .or(() -> Optional.of("Some of its usage is unpriced.")
                        .filter(why -> course.used().isUnpricedIn(days)));
    }

    /** The mean of the last whole days, with what a fallback paid. */
    Optional<BigDecimal> rate() {
        LocalDate today = evidence.today();
        Span days = new Span(
                Budget.later(
                        Budget.later(
                                today.minusDays(RATE_DAYS), evidence.first().plusDays(1)),
                        budget().life().from()),
                today);
        return !holds() || !days.from().isBefore(today) || doubtIn(days).isPresent()
                ? Optional.empty()
                : Optional.of(course.used()
                        .in(days)
                        .add(course.passed().in(days))
                        .max(BigDecimal.ZERO)
                        .divide(
                                BigDecimal.valueOf(ChronoUnit.DAYS.between(days.from(), today)),
                                MathContext.DECIMAL64));
    }

    /** What will count against it at the end of today or of a later day. */
    BigDecimal projectedBy(LocalDate day, BigDecimal rate) {
        LocalDate today = evidence.today();
        LocalDate from = budget().windowOn(day).from();
        BigDecimal days = from.isAfter(today)
                ? BigDecimal.valueOf(ChronoUnit.DAYS.between(from, day) + 1)
                : evidence.restOfToday().add(BigDecimal.valueOf(ChronoUnit.DAYS.between(today, day)));
        return usedBy(day).add(rate.multiply(days));
    }

    /** The day since which nothing has been left of a spent budget. */
    LocalDate spentOn() {
        LocalDate first = Budget.later(
                budget().rhythm() == Budget.Rhythm.ROLLING ? budget().life().from() : window().from(),
                evidence.first());
        LocalDate day = Budget.earlier(evidence.today(), window().until().minusDays(1));
        while (day.isAfter(first) && usedBy(day.minusDays(1)).compareTo(budget().amount()) >= 0) {
            day = day.minusDays(1);
        }
        return day;
    }

    /** Empty when it lasts: to the end of its period or, if it rolls, for good. */
    Optional<LocalDate> runsOut(BigDecimal rate) {
        LocalDate today = evidence.today();
        if (budget().rhythm() == Budget.Rhythm.ROLLING) {
            return today.datesUntil(Budget.earlier(budget().life().until(), today.plusDays(budget().days() + 1)))
                    .filter(day -> projectedBy(day, rate).compareTo(budget().amount()) >= 0)
                    .findFirst();
        }
        return Optional.of(rate)
                .filter(some -> some.signum() > 0)
                .map(some -> budget().amount()
                        .subtract(projectedBy(today, some))
                        .divide(some, 0, RoundingMode.CEILING)
                        .max(BigDecimal.ZERO))
                .filter(days -> days.compareTo(FARTHEST_DAYS) < 0)
                .map(days -> today.plusDays(days.longValue()))
                .filter(window()::holds);
    }
}
