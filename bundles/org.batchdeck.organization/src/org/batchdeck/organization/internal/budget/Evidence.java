package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.PeriodText;

/** How far the history can be trusted at one moment. */
record Evidence(Coverage coverage, ZonedDateTime now) {
    LocalDate today() {
        return now.toLocalDate();
    }

    /** The share of today that is yet to come. */
    BigDecimal restOfToday() {
        return BigDecimal.valueOf(
                        Duration.between(now, startOf(today().plusDays(1)).atZone(now.getZone()))
                                .toSeconds())
                .divide(
                        BigDecimal.valueOf(Duration.between(startOf(today()), startOf(today().plusDays(1)))
                                .toSeconds()),
                        MathContext.DECIMAL64);
    }

    /** The day of the first record; today when there is none. */
    LocalDate first() {
        return coverage.first() instanceof Instant first ? LocalDate.ofInstant(first, now.getZone()) : today();
    }

    Instant startOf(LocalDate day) {
        return day.atStartOfDay(now.getZone()).toInstant();
    }

    /** Why usage of these days, up to now, may be missing. */
    Optional<String> gapIn(Budget.Span days) {
        LocalDate until = Budget.earlier(days.until(), today().plusDays(1));
        if (!days.from().isBefore(until)) {
            return Optional.empty();
        }
        Period period = new Period(days.from().equals(LocalDate.MIN) ? null : startOf(days.from()), startOf(until));
        Instant end = Collections.min(List.of(startOf(until), now.toInstant()));
        Optional<Instant> known = Stream.of(
                        Optional.ofNullable(coverage.collectedUntil()), Optional.ofNullable(coverage.last()))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder());
        if (known.isEmpty()) {
            return Optional.of("There is no history yet.");
        }
        // Collection always lags a little, and the table's notice says by how much.
        if (known.get().plus(Duration.ofDays(1)).isBefore(end)) {
            return Optional.of("The history ends on " + LocalDate.ofInstant(known.get(), now.getZone()) + ".");
        }
        if (coverage.missingBefore() instanceof Instant before && period.meets(new Period(null, before))) {
            return Optional.of(
                    "Jobs that ended before " + PeriodText.moment(before, now.getZone()) + " are yet to be collected.");
        }
        return coverage.holes().stream()
                .filter(period::meets)
                .findFirst()
                .map(hole -> "Records of " + PeriodText.of(hole, null, ZoneOffset.UTC) + " (UTC) may be missing.");
    }
}
