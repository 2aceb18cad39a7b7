package org.batchdeck.connector.model;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * When a reservation comes back: on some days of the week, at the same local times whatever the clocks do.
 *
 * @param first gives the time of day and the zone; nothing comes before it
 * @param length from start to end as the clock shows them
 */
public record ReservationRhythm(ZonedDateTime first, Duration length, Set<DayOfWeek> days) {

    /** How far ahead occurrences are booked, checked and listed, unless someone says otherwise. */
    public static final Duration LOOK_AHEAD = Duration.ofDays(28);

    /** @param repeat a choice of {@link ReservationSetting#REPEAT} */
    public static Set<DayOfWeek> days(String repeat, ZonedDateTime first) {
        return switch (repeat) {
            case "daily" -> EnumSet.allOf(DayOfWeek.class);
            case "weekdays" -> EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY);
            case "weekends" -> EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
            default -> EnumSet.of(first.getDayOfWeek());
        };
    }

    /** The choice of {@link ReservationSetting#REPEAT} that gives these days, if one does. */
    public Optional<String> repeat() {
        return days.size() == 1
                ? Optional.of("weekly")
                : ReservationSetting.REPEAT.description().choices().stream()
                        .filter(word -> days(word, first).equals(days))
                        .findFirst();
    }

    /** The occurrences that start at this moment or later, without end. */
    public Stream<ReservationSlot> from(Instant moment) {
        LocalDate day = Collections.max(List.of(first.toLocalDate(), LocalDate.ofInstant(moment, first.getZone())));
        return Stream.iterate(day, one -> one.plusDays(1))
                .filter(one -> days.contains(one.getDayOfWeek()))
                .map(this::on)
                .filter(slot -> !slot.start().isBefore(moment));
    }

    private ReservationSlot on(LocalDate day) {
        LocalDateTime local = day.atTime(first.toLocalTime());
        Instant start = local.atZone(first.getZone()).toInstant();
        Instant end = local.plus(length).atZone(first.getZone()).toInstant();
        // One that starts in the hour that the clocks skip moves on, and keeps its length.
        return new ReservationSlot(start, end.isAfter(start) ? end : start.plus(length));
    }
}
