package org.batchdeck.resources.internal.occupancy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.agent.Collector;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.Coverage;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.Peers;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads a cluster's occupancy from its scheduler, its history and its recordings. */
@Component(service = Occupancies.class)
public final class Occupancies {
    static final Set<Part<?>> PARTS = Set.of(Part.NODES, Part.JOBS, Part.RESERVATIONS);

    private static final int MOST_ATTEMPTS = 300_000;
    private static final int MOST_CHANGES = 100_000;
    private static final Duration LONGEST = Duration.ofDays(731);

    private final History history;
    private final Recordings recordings;
    private final Collector collector;
    private final Peers peers;

    @Activate
    public Occupancies(
            @Reference History history,
            @Reference Recordings recordings,
            @Reference Collector collector,
            @Reference Peers peers) {
        this.history = history;
        this.recordings = recordings;
        this.collector = collector;
        this.peers = peers;
    }

    /** A period with no start begins a day before the present or its end, and one with no end lasts until two days after. */
    Occupancy read(Request request) {
        Cluster cluster = request.onlyCluster();
        Cluster present = Frozen.presentOf(cluster);
        Snapshot snapshot = cluster.snapshot(PARTS);
        List<Node> nodes = snapshot.get(Part.NODES);
        List<Job> queue = snapshot.get(Part.JOBS);
        Instant now = snapshot.reading(Part.JOBS).orElseThrow().time();
        Period asked = request.period();
        Instant from = asked.from() != null
                ? asked.from()
                : earlier(now, Objects.requireNonNullElse(asked.to(), now)).minus(Duration.ofDays(1));
        Instant to = asked.to() != null ? asked.to() : later(now, from).plus(Duration.ofDays(2));
        if (Duration.between(from, to).compareTo(LONGEST) > 0 || to.isAfter(now.plus(LONGEST))) {
            throw Fault.badInput("The period may be two years long, and end two years from now, at most.");
        }
        List<Notice> notices = new ArrayList<>(cluster.notices(snapshot, PARTS, request.zone()));
        List<Attempt> attempts = List.of();
        List<Recordings.Change> changes = List.of();
        Instant knownFrom = now;
        if (from.isBefore(now)) {
            notices.addAll(
                    history.notices(List.of(present), new Period(from, to.isBefore(now) ? to : null), request.zone()));
            attempts = history.attempts(
                    present,
                    new AttemptSearch(
                            from,
                            null,
                            to,
                            List.of(),
                            Map.of(),
                            all -> all.stream()
                                    .filter(one -> one.times().start() != null
                                            && one.times().start().isBefore(to))
                                    .toList(),
                            MOST_ATTEMPTS));
            Coverage coverage = history.coverage(present);
            knownFrom = earlier(
                    now,
                    Stream.of(coverage.missingBefore(), coverage.first(), coverage.collectedUntil(), now)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElseThrow());
            if (attempts.size() == MOST_ATTEMPTS) {
                knownFrom =
                        Objects.requireNonNullElse(attempts.getLast().times().end(), from);
                notices.add(new Notice(
                        Notice.Kind.PARTIAL,
                        "Only the latest " + Words.count(MOST_ATTEMPTS, "job")
                                + " are read, so those that ended before " + Unit.TIME.format(knownFrom, request.zone())
                                + " are missing. Choose a shorter period."));
            }
            collector.catchUp(present);
            changes = recordings.changes(
                    cluster.name(), Part.RESERVATIONS.name(), List.of(), new Period(from, now), MOST_CHANGES);
        }
        List<Occupant> all = Stream.concat(
                        Occupants.jobs(attempts, queue, now).stream(),
                        Occupants.reservations(changes, coming(request, snapshot, to)).stream())
                .filter(one -> one.from() < to.getEpochSecond() && one.to() > from.getEpochSecond())
                .sorted(Comparator.comparingLong(Occupant::from))
                .toList();
        return new Occupancy(
                nodes,
                all,
                from.getEpochSecond(),
                to.getEpochSecond(),
                now.getEpochSecond(),
                knownFrom.getEpochSecond(),
                notices);
    }

    /** The Workload area knows whose clock a series follows. Without it, each reservation's next occurrence is all there is. */
    private List<Occupant> coming(Request request, Snapshot snapshot, Instant until) {
        List<Reservation> held = snapshot.find(Part.RESERVATIONS).orElse(List.of());
        Dataset occurrences = peers.find("reservation-occurrences").orElse(null);
        if (occurrences == null || held.isEmpty()) {
            return held.stream()
                    .map(one -> occurrence(one, one.state(), one.start(), one.end()))
                    .toList();
        }
        Map<String, Reservation> byId =
                held.stream().collect(Collectors.toMap(Reservation::id, one -> one, (first, second) -> first));
        Table rows = occurrences.read(
                Request.of(request.onlyCluster(), request.zone()).with(Map.of("until", until.toString())));
        List<Occupant> all = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            if (byId.get(rows.value(row, "id")) instanceof Reservation one
                    && rows.value(row, "state") instanceof Status state
                    && rows.value(row, "start") instanceof Instant start) {
                all.add(occurrence(one, state, start, (Instant) rows.value(row, "end")));
            }
        }
        return all;
    }

    private static Occupant occurrence(Reservation one, Status state, Instant start, @Nullable Instant end) {
        return Occupant.of(one, state, start.getEpochSecond(), end == null ? Occupant.OPEN : end.getEpochSecond());
    }

    private static Instant earlier(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    private static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    /** The moment of a cluster's picture, which is not ours when that is stale, saved or past. It may wait for the scheduler. */
    public static Instant present(Cluster cluster) {
        return cluster.snapshot(PARTS).reading(Part.JOBS).orElseThrow().time();
    }
}
