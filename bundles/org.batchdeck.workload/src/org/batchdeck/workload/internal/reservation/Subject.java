package org.batchdeck.workload.internal.reservation;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * What a change is asked of: one reservation, or a whole series.
 *
 * @param one null for a whole series
 * @param members the entry's reservations that have not ended, by their starts
 */
public record Subject(Ledger.Entry entry, @Nullable Reservation one, List<Reservation> members) {

    /** What it is found by again. */
    public String id() {
        return one != null ? one.id() : name();
    }

    public String name() {
        return one == null ? series().orElseThrow().name() : one.name().isEmpty() ? one.id() : one.name();
    }

    /** The one that it is, or is part of. */
    public Optional<Series> series() {
        return Optional.ofNullable(entry.series());
    }

    /** Its present values, to fill a form with. */
    public Wish asWish(Instant now) {
        Wish wish = one != null
                ? new Wish(one.settings(), new Settings<KeptSetting>(Map.of()))
                : series().orElseThrow().asWish(now);
        return new Wish(wish.settings(), new Settings<>(Wish.merged(entry.notes(), wish.kept())));
    }

    @Nullable
    String note(KeptSetting setting) {
        return entry.notes().get(setting);
    }

    /** The end of the last occurrence that the scheduler holds; null when it holds none, or repeats them itself. */
    @Nullable
    Instant bookedUntil() {
        return members.isEmpty()
                        || members.stream().anyMatch(member -> member.settings().has(ReservationSetting.REPEAT))
                ? null
                : members.getLast().end();
    }

    /** Those of these bookings that it lacks. An occurrence that someone has deleted is not missed. */
    List<Settings<ReservationSetting>> lacking(List<Settings<ReservationSetting>> bookings) {
        Set<String> known = Stream.concat(
                        members.stream().map(Reservation::name),
                        entry.marks().stream()
                                .filter(mark -> !mark.repeats() && !mark.name().equals(name()))
                                .map(Mark::name))
                .collect(Collectors.toSet());
        return bookings.stream()
                .filter(booking ->
                        !known.contains(booking.text(ReservationSetting.NAME).orElseThrow()))
                .toList();
    }
}
