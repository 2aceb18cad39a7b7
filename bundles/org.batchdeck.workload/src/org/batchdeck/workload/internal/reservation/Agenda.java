package org.batchdeck.workload.internal.reservation;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationRhythm;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/** One cluster's reservations at one moment, each joined with what Batchdeck keeps about it. */
final class Agenda {

    private final Ledger ledger;
    private final List<Reservation> reservations;
    private final Instant seen;
    private final Map<String, Ledger.Entry> byId = new HashMap<>();
    private final Map<String, Ledger.Entry> byKey = new LinkedHashMap<>();
    private final Map<String, List<Reservation>> members = new HashMap<>();

    /** @param zone whose clock a repeating reservation is taken to follow, if it was made elsewhere */
    Agenda(Snapshot snapshot, Ledger ledger, ZoneId zone) {
        this.ledger = ledger;
        reservations = snapshot.get(Part.RESERVATIONS).stream()
                .sorted(Comparator.comparing(Reservation::start).thenComparing(Reservation::id, NaturalOrder::compare))
                .toList();
        seen = snapshot.reading(Part.RESERVATIONS).orElseThrow().time();
        ledger.entries().forEach(entry -> byKey.put(entry.key(), entry));
        for (Reservation one : reservations) {
            Ledger.Entry entry = current(
                    ledger.entries().stream()
                            .filter(kept -> kept.covers(one))
                            .findFirst()
                            .orElseGet(() -> Ledger.Entry.blank().with(List.of(Mark.of(one)))),
                    one,
                    zone);
            byId.put(one.id(), entry);
            byKey.put(entry.key(), entry);
            if (one.state() != ReservationState.ENDED) {
                members.computeIfAbsent(entry.key(), key -> new ArrayList<>()).add(one);
            }
        }
    }

    /** Whether the scheduler brings a reservation back by itself. */
    static boolean repeatsOn(Cluster cluster) {
        return offers(cluster, ReservationAction.Verb.CREATE, ReservationSetting.REPEAT);
    }

    static boolean offers(Cluster cluster, ReservationAction.Verb verb, ReservationSetting setting) {
        return cluster.driver()
                .filter(driver ->
                        driver.whyNot(Settings.kind(verb.kind(), setting)).isEmpty())
                .isPresent();
    }

    Ledger ledger() {
        return ledger;
    }

    Instant seen() {
        return seen;
    }

    /** By their starts. */
    List<Reservation> reservations() {
        return reservations;
    }

    /** A reservation, or its series where the two are one thing under one name. */
    Subject subjectOf(Reservation one) {
        Ledger.Entry entry = Objects.requireNonNull(byId.get(one.id()));
        Series series = entry.series();
        return new Subject(entry, series != null && series.name().equals(one.name()) ? null : one, membersOf(entry));
    }

    /** Every series, kept here or repeated by the scheduler. */
    List<Subject> recurring() {
        return byKey.values().stream()
                .filter(entry -> entry.series() != null)
                .map(entry -> new Subject(entry, null, membersOf(entry)))
                .sorted(Comparator.comparing(Subject::name, NaturalOrder::compare))
                .toList();
    }

    /** @param word a reservation's id or name, or the name of a series */
    Subject find(String word) {
        List<Subject> found = Stream.concat(
                        recurring().stream().filter(series -> series.name().equals(word)),
                        reservations.stream()
                                .filter(one ->
                                        one.id().equals(word) || one.name().equals(word))
                                .map(this::subjectOf))
                .distinct()
                .toList();
        if (found.isEmpty()) {
            throw Fault.failed("There is no reservation " + Words.quote(word) + ".");
        }
        if (found.size() > 1 && !byId.containsKey(word)) {
            throw Fault.badInput("Several reservations are called " + Words.quote(word) + "; give the id of one.");
        }
        return found.stream()
                .filter(subject -> subject.id().equals(word))
                .findFirst()
                .orElse(found.getFirst());
    }

    private List<Reservation> membersOf(Ledger.Entry entry) {
        return members.getOrDefault(entry.key(), List.of());
    }

    /** Where one repeating reservation is the whole series, the scheduler's word counts, since it may be edited there. */
    private static Ledger.Entry current(Ledger.Entry entry, Reservation one, ZoneId zone) {
        Series kept = entry.series();
        Optional<Series> live = kept == null
                ? Series.of(one, zone, ReservationRhythm.LOOK_AHEAD.toSeconds())
                : Series.of(one, ZoneId.of(kept.zone()), kept.lookAhead())
                        .filter(it -> it.name().equals(kept.name()));
        return live.map(entry::with).orElse(entry);
    }
}
