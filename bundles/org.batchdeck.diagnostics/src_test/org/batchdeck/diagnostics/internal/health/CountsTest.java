package org.batchdeck.diagnostics.internal.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountsTest {
    private static final Instant START = Instant.parse("2026-03-01T23:58:00Z");
    private static final Counts BEFORE = counts(0, -9000, 100, 500);

    private static Counts counts(int second, int since, double jobs, double calls) {
        return new Counts(
                START.plusSeconds(second), START.plusSeconds(since), Map.of("jobs", jobs), Map.of("user ana", calls));
    }

    @Test
    void aRateIsTheGrowthSinceTheLastLookOrTheReset() {
        assertThat(counts(120, -9000, 110, 560).figuresPerMinute(BEFORE)).containsEntry("jobs", 5.0);
        // Midnight resets the figures and not the calls, and the count may already have passed the old one.
        Counts midnight = counts(180, 120, 150, 560);
        assertThat(midnight.figuresPerMinute(BEFORE)).containsEntry("jobs", 150.0);
        assertThat(midnight.callsPerMinute(BEFORE)).containsEntry("user ana", 20.0);
        assertThat(counts(60, 30, 4, 7).callsPerMinute(BEFORE)).containsEntry("user ana", 14.0);
    }

    @Test
    void thereIsNoneOverAGapOrNoTime() {
        assertThat(counts(3600, -9000, 110, 560).figuresPerMinute(BEFORE)).isEmpty();
        assertThat(BEFORE.callsPerMinute(BEFORE)).isEmpty();
        assertThat(counts(-60, -9000, 110, 560).callsPerMinute(BEFORE)).isEmpty();
    }
}
