package org.batchdeck.connector.model;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The time of one occurrence of a reservation.
 *
 * @param end null when it has none
 */
public record ReservationSlot(Instant start, @Nullable Instant end) {

    public static ReservationSlot of(Reservation reservation) {
        return new ReservationSlot(reservation.start(), reservation.end());
    }

    /** @param settings with a start */
    public static ReservationSlot of(Settings<ReservationSetting> settings) {
        Instant start = settings.time(ReservationSetting.START).orElseThrow();
        return new ReservationSlot(
                start,
                settings.is(ReservationSetting.ENDLESS)
                        ? null
                        : settings.number(ReservationSetting.DURATION)
                                .map(start::plusSeconds)
                                .orElse(null));
    }

    public @Nullable Long seconds() {
        return end == null ? null : Duration.between(start, end).toSeconds();
    }

    public boolean endsAfter(Instant moment) {
        return end == null || end.isAfter(moment);
    }

    public boolean overlaps(ReservationSlot other) {
        return endsAfter(other.start) && other.endsAfter(start);
    }

    /** This one, and those that start before a moment when it repeats as the settings say. */
    public List<ReservationSlot> repeated(Settings<ReservationSetting> settings, ZoneId zone, Instant until) {
        Optional<String> repeat = settings.text(ReservationSetting.REPEAT);
        if (repeat.isEmpty() || end == null) {
            return List.of(this);
        }
        ZonedDateTime first = start.atZone(zone);
        Duration onTheClock = Duration.between(first.toLocalDateTime(), LocalDateTime.ofInstant(end, zone));
        ReservationRhythm rhythm =
                new ReservationRhythm(first, onTheClock, ReservationRhythm.days(repeat.get(), first));
        return Stream.concat(
                        Stream.of(this),
                        rhythm.from(start.plus(Duration.ofHours(2))).takeWhile(slot -> slot.start.isBefore(until)))
                .toList();
    }
}
