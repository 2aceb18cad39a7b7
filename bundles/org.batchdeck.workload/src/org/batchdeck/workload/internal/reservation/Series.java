package org.batchdeck.workload.internal.reservation;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationRhythm;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.setting.Settings;

/**
 * The definition of a recurring reservation.
 *
 * @param settings of each occurrence, with the series' name and the start that gives its time of day
 * @param zone whose clock it follows
 * @param lookAhead in seconds
 * @param dayByDay whether each day has a weekly reservation, since the scheduler's own weekdays would be other days
 */
public record Series(
        Map<ReservationSetting, String> settings,
        String zone,
        List<DayOfWeek> days,
        long lookAhead,
        boolean enabled,
        boolean dayByDay) {

    private static final Duration LONGEST_LOOK_AHEAD = Duration.ofDays(366);

    static Series of(Wish wish, ZoneId zone) {
        return new Series(Map.of(), zone.getId(), List.of(), ReservationRhythm.LOOK_AHEAD.toSeconds(), true, false)
                .changedBy(wish);
    }

    /** As the scheduler has it, if the scheduler repeats it. */
    static Optional<Series> of(Reservation reservation, ZoneId zone, long lookAhead) {
        Long seconds = ReservationSlot.of(reservation).seconds();
        return reservation
                .settings()
                .text(ReservationSetting.REPEAT)
                .filter(repeat -> seconds != null)
                .map(repeat -> new Series(
                        reservation
                                .settings()
                                .with(ReservationSetting.NAME, reservation.name())
                                .with(
                                        ReservationSetting.START,
                                        reservation.start().toString())
                                .with(ReservationSetting.DURATION, String.valueOf(seconds))
                                .only(Wish.SETTINGS::contains)
                                .values(),
                        zone.getId(),
                        List.copyOf(ReservationRhythm.days(
                                repeat, reservation.start().atZone(zone))),
                        lookAhead,
                        true,
                        false));
    }

    public String name() {
        return each().text(ReservationSetting.NAME).orElseThrow();
    }

    Settings<ReservationSetting> each() {
        return new Settings<>(settings);
    }

    Series switched(boolean on) {
        return new Series(settings, zone, days, lookAhead, on, dayByDay);
    }

    /** For a scheduler whose clock is in this zone, which is asked for only when it matters. */
    Series keptBy(Supplier<ZoneId> clock) {
        Instant start = each().time(ReservationSetting.START).orElseThrow();
        boolean shifted = days.size() > 1
                && days.size() < DayOfWeek.values().length
                && rhythm().repeat().isPresent()
                && !LocalDate.ofInstant(start, clock.get()).equals(LocalDate.ofInstant(start, ZoneId.of(zone)));
        return new Series(settings, zone, days, lookAhead, enabled, shifted);
    }

    Series changedBy(Wish wish) {
        Settings<ReservationSetting> next = new Settings<>(Wish.merged(settings, wish.settings()));
        if (next.is(ReservationSetting.ENDLESS)
                || !next.has(ReservationSetting.DURATION)
                || !next.has(ReservationSetting.START)) {
            throw Fault.badInput("A recurring reservation needs a start and a duration, and cannot be without end.");
        }
        if (wish.kept().text(KeptSetting.REPEAT).equals(Optional.of(KeptSetting.ONCE)) && !wish.recurs()) {
            throw KeptSetting.REPEAT.refusal("To stop a reservation from recurring, disable it.");
        }
        ZonedDateTime first = next.time(ReservationSetting.START).orElseThrow().atZone(ZoneId.of(zone));
        boolean movesItsDay = days.size() == 1 && wish.settings().has(ReservationSetting.START);
        List<DayOfWeek> on = wish.days(first)
                .map(chosen -> chosen.stream().sorted().toList())
                .orElse(movesItsDay ? List.of(first.getDayOfWeek()) : days);
        Series changed = new Series(
                next.values(),
                zone,
                on,
                wish.kept().number(KeptSetting.LOOK_AHEAD).orElse(lookAhead),
                enabled,
                dayByDay);
        if (changed.lookAhead > LONGEST_LOOK_AHEAD.toSeconds()) {
            throw KeptSetting.LOOK_AHEAD.refusal("It may be a year at most.");
        }
        if (changed.rhythm().length().compareTo(Duration.ofDays(changed.daysBetween())) > 0) {
            throw ReservationSetting.DURATION.refusal("Each occurrence must end before the next one starts.");
        }
        return changed;
    }

    ReservationRhythm rhythm() {
        return new ReservationRhythm(
                each().time(ReservationSetting.START).orElseThrow().atZone(ZoneId.of(zone)),
                Duration.ofSeconds(each().number(ReservationSetting.DURATION).orElseThrow()),
                Set.copyOf(days));
    }

    /** Such as "weekdays" or "mon, thu". */
    String when() {
        return rhythm().repeat()
                .filter(word -> days.size() > 1)
                .orElseGet(() -> days.stream().map(KeptSetting::word).collect(Collectors.joining(", ")));
    }

    /** What would define it anew, from its next occurrence on. */
    Wish asWish(Instant now) {
        Optional<String> repeat = rhythm().repeat();
        return new Wish(
                each().with(
                                ReservationSetting.START,
                                rhythm().from(now)
                                        .findFirst()
                                        .orElseThrow()
                                        .start()
                                        .toString()),
                new Settings<>(Map.of(
                        KeptSetting.REPEAT, repeat.orElse("daily"),
                        KeptSetting.DAYS, repeat.isPresent() ? "" : when().replace(" ", ""),
                        KeptSetting.LOOK_AHEAD, Long.toString(lookAhead))));
    }

    /**
     * The reservations that the scheduler should hold for what is still to come; none while it is disabled.
     *
     * @param repeats whether the scheduler can repeat a reservation by itself
     */
    List<Settings<ReservationSetting>> bookings(boolean repeats, Instant now) {
        ReservationRhythm rhythm = rhythm();
        if (!enabled) {
            return List.of();
        }
        if (!repeats) {
            // The first is booked however far off it is, so that an enabled series always holds something.
            Instant first = rhythm.from(now).findFirst().orElseThrow().start();
            return rhythm.from(now)
                    .takeWhile(
                            slot -> slot.start().equals(first) || slot.start().isBefore(now.plusSeconds(lookAhead)))
                    .map(slot -> booking(
                            "-"
                                    + LocalDate.ofInstant(slot.start(), ZoneId.of(zone))
                                            .format(DateTimeFormatter.BASIC_ISO_DATE),
                            slot))
                    .toList();
        }
        Optional<String> repeat = rhythm.repeat().filter(word -> !dayByDay);
        return rhythm.from(now)
                .limit(repeat.isPresent() ? 1 : days.size())
                .map(slot -> booking(
                                repeat.isPresent()
                                        ? ""
                                        : "-"
                                                + KeptSetting.word(slot.start()
                                                        .atZone(ZoneId.of(zone))
                                                        .getDayOfWeek()),
                                slot)
                        .with(ReservationSetting.REPEAT, repeat.orElse("weekly")))
                .toList();
    }

    private Settings<ReservationSetting> booking(String suffix, ReservationSlot slot) {
        return each().with(ReservationSetting.NAME, name() + suffix)
                .with(ReservationSetting.START, slot.start().toString())
                .with(ReservationSetting.DURATION, String.valueOf(slot.seconds()));
    }

    private int daysBetween() {
        return IntStream.rangeClosed(1, 7)
                .filter(gap -> days.stream().anyMatch(day -> days.contains(day.plus(gap))))
                .findFirst()
                .orElseThrow();
    }
}
