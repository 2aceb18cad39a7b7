package org.batchdeck.diagnostics.internal.health;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.Vitals;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler's counters at one moment.
 *
 * @param since when it last reset those of its figures
 * @param figures by their gauges' ids
 * @param calls by {@link Vitals.Calls#key}; they are reset apart from the figures, and nothing says when
 */
record Counts(Instant time, @Nullable Instant since, Map<String, Double> figures, Map<String, Double> calls) {
    /** Over a longer time, a rate says nothing of the minute for which it is recorded. */
    private static final Duration LONGEST = Duration.ofMinutes(15);

    static Counts of(Vitals health, Instant time) {
        return new Counts(
                time,
                health.since(),
                health.figures().entrySet().stream()
                        .filter(one -> one.getKey().counts())
                        .collect(Collectors.toMap(one -> HealthSampler.gauge(one.getKey()), Map.Entry::getValue)),
                health.calls().stream()
                        .collect(Collectors.toMap(Vitals.Calls::key, one -> (double) one.count(), Double::sum)));
    }

    Map<String, Double> figuresPerMinute(Counts earlier) {
        return rates(figures, earlier.figures, earlier, !Objects.equals(since, earlier.since));
    }

    Map<String, Double> callsPerMinute(Counts earlier) {
        return rates(calls, earlier.calls, earlier, false);
    }

    /** After a reset, what is there has been counted since then. */
    private Map<String, Double> rates(
            Map<String, Double> now, Map<String, Double> before, Counts earlier, boolean toldOfReset) {
        boolean reset = toldOfReset
                || before.entrySet().stream().anyMatch(old -> now.getOrDefault(old.getKey(), 0.0) < old.getValue());
        Instant from = reset && since != null && since.isAfter(earlier.time) ? since : earlier.time;
        Duration length = Duration.between(from, time);
        if (length.toSeconds() < 1 || length.compareTo(LONGEST) > 0) {
            return Map.of();
        }
        return now.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        one -> (one.getValue() - (reset ? 0 : before.getOrDefault(one.getKey(), 0.0)))
                                * 60_000
                                / length.toMillis()));
    }
}
