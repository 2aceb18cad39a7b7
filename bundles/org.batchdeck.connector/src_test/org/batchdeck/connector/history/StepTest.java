package org.batchdeck.connector.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class StepTest {
    @Test
    void aDayWithAClockChangeHasItsRealHours() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        Instant from = Instant.parse("2026-10-24T22:00:00Z");
        Instant to = Instant.parse("2026-10-25T23:00:00Z");
        assertThat(Step.DAY.edges(from, to, berlin)).containsExactly(from, to);
        assertThat(Step.HOUR.edges(from, to, berlin)).hasSize(26);
    }

    @Test
    void theFirstAndLastPeriodsAreCutAtTheEdges() {
        assertThat(Step.MONTH.edges(
                        Instant.parse("2026-01-15T00:00:00Z"), Instant.parse("2026-02-10T00:00:00Z"), ZoneOffset.UTC))
                .map(Instant::toString)
                .containsExactly("2026-01-15T00:00:00Z", "2026-02-01T00:00:00Z", "2026-02-10T00:00:00Z");
    }
}
