package org.batchdeck.statistics.internal.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviousTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource({
        "2026-03-01, 2026-04-01, 2026-06-01T12:00, 2026-02-01, 2026-03-01",
        "2026-04-01, 2026-05-01, 2026-06-01T12:00, 2026-03-01, 2026-04-01",
        "2025-01-01, 2026-01-01, 2026-06-01T12:00, 2024-01-01, 2025-01-01",
        "2026-03-01,           , 2026-03-10T12:00, 2026-02-01, 2026-02-10T12:00",
        "2026-03-01,           , 2026-03-30T12:00, 2026-02-01, 2026-03-01",
        "2026-03-01,           , 2026-03-01T12:00, 2026-02-28, 2026-02-28T12:00",
        "2026-03-30, 2026-04-06, 2026-06-01T12:00, 2026-03-23, 2026-03-30",
        "2026-01-03T12:00,     , 2026-01-10T12:00:01, 2025-12-27T12:00, 2026-01-03T12:00",
        "2026-01-03T12:00, 2026-01-03T14:00, 2026-06-01T12:00, 2026-01-03T10:00, 2026-01-03T12:00"
    })
    void itFollowsTheCalendarAndIsAsFarAlongAsAnOpenPeriod(
            String from, String to, String now, String earlierFrom, String earlierTo) {
        Period period = Period.parse(from, to, BERLIN);
        Previous previous = Previous.of(period, at(now).atZone(BERLIN)).orElseThrow();
        assertThat(previous.until(to == null ? at(now) : period.to()))
                .isEqualTo(Period.parse(earlierFrom, earlierTo, BERLIN));
    }

    @Test
    void aDayIsComparedWithOneDayOrWithNoneWhateverTheMonthsLengths() {
        assertThat(shifted("2026-04-01", "2026-05-01", "2026-04-30", "2026-05-01"))
                .containsExactly(at("2026-03-30"), at("2026-03-31"));
        assertThat(shifted("2026-03-01", "2026-04-01", "2026-03-28", "2026-03-29", "2026-03-30"))
                .containsExactly(at("2026-02-28"), at("2026-03-01"), at("2026-03-01"));
    }

    private static List<Instant> shifted(String from, String to, String... edges) {
        Previous previous = Previous.of(
                        Period.parse(from, to, BERLIN), at("2027-01-01").atZone(BERLIN))
                .orElseThrow();
        return Stream.of(edges).map(edge -> previous.shift(at(edge), Step.DAY)).toList();
    }

    private static Instant at(String text) {
        return Period.parse(text, null, BERLIN).from();
    }
}
