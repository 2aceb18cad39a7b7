package org.batchdeck.connector.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.dataset.Period;
import org.jspecify.annotations.Nullable;

/**
 * How much of a cluster's past the store holds.
 *
 * @param first the earliest start, or end, of an attempt; null when none has either
 * @param last the latest end, or the moment at which open attempts were seen
 * @param collectedUntil the collector's position; null when it has never run
 * @param missingBefore the backfill's position: attempts that ended earlier are yet to come. Null when none are.
 * @param holes times in which so few attempts ended that records are likely to be missing
 */
public record Coverage(
        long attempts,
        @Nullable Instant first,
        @Nullable Instant last,
        @Nullable Instant collectedUntil,
        @Nullable Instant missingBefore,
        List<Period> holes) {
    public Coverage(long attempts, @Nullable Instant first, @Nullable Instant last, @Nullable Instant collectedUntil) {
        this(attempts, first, last, collectedUntil, null, List.of());
    }

    /** The part of a period that lies between the first and the last record, the last included; empty when none does. */
    public static Optional<Period> span(List<Coverage> coverages, Period period) {
        List<Instant> ends = new ArrayList<>();
        for (Coverage coverage : coverages) {
            if (coverage.first != null && coverage.last != null) {
                ends.addAll(List.of(coverage.first, coverage.last.plusSeconds(1)));
                // An idle time that the collector saw is covered too.
                Optional.ofNullable(coverage.collectedUntil).ifPresent(ends::add);
            }
        }
        if (ends.isEmpty()) {
            return Optional.empty();
        }
        Instant from =
                Collections.max(List.of(Collections.min(ends), Objects.requireNonNullElse(period.from(), Instant.MIN)));
        Instant to =
                Collections.min(List.of(Collections.max(ends), Objects.requireNonNullElse(period.to(), Instant.MAX)));
        return from.isBefore(to) ? Optional.of(new Period(from, to)) : Optional.empty();
    }
}
