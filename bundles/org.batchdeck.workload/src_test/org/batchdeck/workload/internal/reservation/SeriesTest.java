package org.batchdeck.workload.internal.reservation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.junit.jupiter.api.Test;

class SeriesTest {

    /** A Friday, two days before the clocks go forward. */
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-03-26T12:00+01:00[Europe/Berlin]");

    @Test
    void localTimesHoldAcrossAClockChange() {
        Series nights =
                series("2027-03-26T22:00", "8h", Map.of(KeptSetting.REPEAT, "daily", KeptSetting.LOOK_AHEAD, "3d"));

        assertThat(booked(nights, false))
                .containsExactly(
                        "s-20270326 2027-03-26T21:00:00Z 8h",
                        "s-20270327 2027-03-27T21:00:00Z 7h",
                        "s-20270328 2027-03-28T20:00:00Z 8h");
    }

    @Test
    void anOccurrenceInTheSkippedHourKeepsItsLength() {
        assertThat(booked(
                        series(
                                "2027-03-21T02:00",
                                "1h",
                                Map.of(KeptSetting.REPEAT, "weekly", KeptSetting.LOOK_AHEAD, "1d")),
                        false))
                .containsExactly("s-20270328 2027-03-28T01:00:00Z 1h");
    }

    @Test
    void daysThatTheSchedulerHasAWordForAreOneReservation() {
        assertThat(booked(series("2027-03-27T09:00", "1h", Map.of(KeptSetting.DAYS, "mon,tue,wed,thu,fri")), true))
                .containsExactly("s 2027-03-29T07:00:00Z 1h weekdays");
    }

    @Test
    void otherDaysAreOneWeeklyReservationEach() {
        assertThat(booked(series("2027-03-26T13:00", "1h", Map.of(KeptSetting.DAYS, "mon,fri")), true))
                .containsExactly("s-fri 2027-03-26T12:00:00Z 1h weekly", "s-mon 2027-03-29T11:00:00Z 1h weekly");
    }

    @Test
    void occurrencesThatWouldOverlapAreRefused() {
        assertThatThrownBy(() -> series("now", "25h", Map.of(KeptSetting.DAYS, "sun,mon")))
                .hasMessageContaining("must end before the next");
    }

    @Test
    void aMarkFollowsItsReservationButNotALaterOneOfThatName() {
        Instant start = NOW.toInstant();
        Mark once = Mark.of(held(start, 7200, ""));
        Mark daily = Mark.of(held(start, 7200, "daily"));

        assertThat(once.fits(held(start, 9000, ""))).as("extended").isTrue();
        assertThat(once.fits(held(start.plusSeconds(86_400), 7200, ""))).isFalse();
        assertThat(daily.fits(held(NOW.plusDays(3).toInstant(), 7200, "daily")))
                .as("repeated")
                .isTrue();
        assertThat(daily.fits(held(NOW.plusDays(3).toInstant(), 7200, ""))).isFalse();
        assertThat(daily.fits(held(NOW.plusDays(3).plusHours(5).toInstant(), 7200, "daily")))
                .isFalse();
    }

    private static Reservation held(Instant start, long seconds, String repeat) {
        return new Reservation(
                "s",
                "s",
                ReservationState.ACTIVE,
                start,
                start.plusSeconds(seconds),
                null,
                new Resources(1, 1, null, null),
                new Settings<>(Map.of(ReservationSetting.REPEAT, repeat)),
                null,
                Map.of());
    }

    @Test
    void weekdaysAreBookedOneByOneWhereTheSchedulersClockShowsAnotherDay() {
        Series early = series("2030-01-07T01:00", "2h", Map.of(KeptSetting.REPEAT, "weekdays"));

        assertThat(booked(early.keptBy(NOW::getZone), true))
                .singleElement()
                .asString()
                .endsWith("weekdays");
        assertThat(booked(early.keptBy(() -> ZoneOffset.ofHours(-8)), true))
                .hasSize(5)
                .allMatch(one -> one.endsWith("weekly"));
    }

    private static Series series(String start, String duration, Map<KeptSetting, String> kept) {
        return Series.of(
                Wish.typed(
                        Map.of(
                                ReservationSetting.NAME,
                                "s",
                                ReservationSetting.START,
                                start,
                                ReservationSetting.DURATION,
                                duration),
                        kept,
                        NOW),
                NOW.getZone());
    }

    private static List<String> booked(Series series, boolean repeats) {
        return series.bookings(repeats, NOW.toInstant()).stream()
                .map(one -> Stream.of(
                                ReservationSetting.NAME,
                                ReservationSetting.START,
                                ReservationSetting.DURATION,
                                ReservationSetting.REPEAT)
                        .flatMap(setting -> one
                                .text(setting)
                                .map(text -> setting == ReservationSetting.DURATION
                                        ? Durations.exactly(Long.parseLong(text))
                                        : text)
                                .stream())
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
