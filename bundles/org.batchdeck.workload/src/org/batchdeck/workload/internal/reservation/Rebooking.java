package org.batchdeck.workload.internal.reservation;

import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.setting.Settings;

/** What brings the scheduler's reservations in line with a series' definition. An occurrence under way runs to its end. */
final class Rebooking {

    private final Cluster cluster;
    private final Subject subject;
    private final Series series;
    private final ZonedDateTime now;
    private final List<Settings<ReservationSetting>> bookings;
    private final List<Settings<ReservationSetting>> lacking;
    private final List<Reservation> surplus = new ArrayList<>();
    private final List<Action> modifications = new ArrayList<>();

    /**
     * @param subject with the earlier definition
     * @param changes what was asked to change in each occurrence
     */
    Rebooking(
            Cluster cluster, Subject subject, Series series, Settings<ReservationSetting> changes, ZonedDateTime now) {
        this.cluster = cluster;
        this.subject = subject;
        this.series = series;
        this.now = now;
        bookings = series.bookings(Agenda.repeatsOn(cluster), now.toInstant());
        lacking = subject.lacking(bookings);
        subject.members().forEach(member -> adjust(member, changes));
    }

    List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        if (!surplus.isEmpty()) {
            actions.add(ReservationAction.delete(
                    surplus.stream().map(Reservation::id).toList()));
        }
        actions.addAll(modifications);
        lacking.forEach(booking -> actions.add(ReservationAction.create(booking)));
        return actions;
    }

    List<Mark> additions() {
        return lacking.stream().map(Mark::of).toList();
    }

    /** Disabling forgets which occurrences were deleted one by one, too. */
    List<Mark> marksLeft() {
        return subject.entry().marks().stream()
                .filter(mark -> series.enabled() && surplus.stream().noneMatch(mark::fits))
                .toList();
    }

    List<String> cautions() {
        if (Agenda.repeatsOn(cluster) || lacking.isEmpty()) {
            return List.of();
        }
        return List.of("This scheduler does not repeat reservations, so " + series.name() + " is booked only until "
                + Unit.TIME.format(ReservationSlot.of(bookings.getLast()).end(), now.getZone())
                + ". Renew it before then, with Renew or \"batchdeck reservation renew\".");
    }

    private void adjust(Reservation member, Settings<ReservationSetting> changes) {
        boolean begun = !member.start().isAfter(now.toInstant());
        boolean repeats = member.settings().has(ReservationSetting.REPEAT);
        Optional<Settings<ReservationSetting>> booking = bookings.stream()
                .filter(one -> one.text(ReservationSetting.NAME).orElseThrow().equals(member.name()))
                .findFirst();
        if (booking.isPresent()) {
            Settings<ReservationSetting> wanted = booking.get();
            // The last occurrence of a disabled series has missed whatever was edited since.
            boolean resumes = !repeats && wanted.has(ReservationSetting.REPEAT);
            Map<ReservationSetting, String> values = new HashMap<>(resumes ? wanted.values() : changes.values());
            values.remove(ReservationSetting.START);
            boolean otherDays =
                    !series.days().equals(subject.series().orElseThrow().days());
            if (changes.has(ReservationSetting.START) || (otherDays && !begun) || (resumes && !keepsTime(member))) {
                values.put(ReservationSetting.START, "");
            }
            values.put(ReservationSetting.REPEAT, "");
            values.replaceAll((setting, value) -> wanted.text(setting).orElse(value));
            modify(member, new Settings<>(values).differingFrom(member.settings()));
        } else if (!begun
                || (repeats && !Agenda.offers(cluster, ReservationAction.Verb.MODIFY, ReservationSetting.REPEAT))) {
            surplus.add(member);
        } else if (repeats) {
            modify(member, new Settings<>(Map.of(ReservationSetting.REPEAT, "")));
        }
    }

    private boolean keepsTime(Reservation member) {
        ZonedDateTime first = series.rhythm().first();
        return LocalTime.ofInstant(member.start(), first.getZone()).equals(first.toLocalTime());
    }

    private void modify(Reservation member, Settings<ReservationSetting> changes) {
        if (changes.values().isEmpty()) {
            return;
        }
        if (cluster.driver()
                .flatMap(driver -> driver.whyNot(ReservationAction.Verb.MODIFY.kind()))
                .isPresent()) {
            throw Fault.badInput(
                    "This scheduler cannot modify what is booked; disable the series, modify it, and enable it again.");
        }
        modifications.add(new ReservationAction(ReservationAction.Verb.MODIFY, List.of(member.id()), changes));
    }
}
