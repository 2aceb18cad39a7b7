package org.batchdeck.connector.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.batchdeck.connector.dataset.Period;
import org.junit.jupiter.api.Test;

class PeriodTextTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Period MARCH = period("2026-03-01", "2026-04-01");
    private static final Period RECORDS = period("2026-03-10T08:15", "2026-03-20T17:00");

    private static Period period(String from, String to) {
        return Period.parse(from, to, BERLIN);
    }

    @Test
    void wholeDaysEndOnTheLastDayThatCounts() {
        assertThat(PeriodText.of(MARCH, RECORDS, BERLIN)).isEqualTo("1 Mar 2026 to 31 Mar 2026");
        assertThat(PeriodText.of(period("2026-03-29", "2026-03-30"), null, BERLIN))
                .isEqualTo("29 Mar 2026");
    }

    @Test
    void inAnotherZoneTheSameMomentsShowTheirHours() {
        assertThat(PeriodText.of(MARCH, null, ZoneOffset.UTC)).isEqualTo("28 Feb 2026 23:00 to 31 Mar 2026 22:00");
    }

    @Test
    void anOpenEndIsThatOfTheRecords() {
        assertThat(PeriodText.of(Period.ALL, RECORDS, BERLIN))
                .isEqualTo("All history: 10 Mar 2026 08:15 to 20 Mar 2026 17:00");
        assertThat(PeriodText.of(period("2026-03-01", null), RECORDS, BERLIN))
                .isEqualTo("1 Mar 2026 00:00 to 20 Mar 2026 17:00");
    }

    @Test
    void withoutRecordsAnOpenEndStaysOpen() {
        assertThat(PeriodText.of(Period.ALL, null, BERLIN)).isEqualTo("All history");
        assertThat(PeriodText.of(period("2026-03-01", null), null, BERLIN)).isEqualTo("From 1 Mar 2026 00:00");
        assertThat(PeriodText.of(period(null, "2026-03-01"), null, BERLIN)).isEqualTo("Before 1 Mar 2026 00:00");
    }

    @Test
    void recordsThatFallShortOfThePeriodAreNamed() {
        assertThat(PeriodText.shortfall(MARCH, RECORDS, BERLIN))
                .hasValue("The records cover only a part of this period: 10 Mar 2026 08:15 to 20 Mar 2026 17:00.");
        assertThat(PeriodText.shortfall(MARCH, null, BERLIN)).hasValue("The records do not cover this period.");
        assertThat(PeriodText.shortfall(MARCH, MARCH, BERLIN)).isEmpty();
        assertThat(PeriodText.shortfall(Period.ALL, RECORDS, BERLIN)).isEmpty();
    }
}
