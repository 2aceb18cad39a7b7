package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** Puts the parts of one past moment together. What was not recorded then is a failed reading that says so. */
final class Moment implements Session {
    /** How old a node's measurements may be. */
    private static final Duration RECENT = Duration.ofMinutes(5);

    /** How long before a moment the observation that stands for it may have been made. */
    private static final Duration LONGEST_STANDING = Duration.ofHours(6);

    private static final String LOAD = "load";
    private static final String MEMORY = "memory-used";

    private final History history;
    private final Recordings recordings;
    private final Cluster cluster;
    private final Instant time;
    private final ZoneId zone;
    private final String when;
    private @Nullable Reading<List<Job>> jobs;

    Moment(History history, Recordings recordings, Cluster cluster, Instant time, ZoneId zone) {
        this.history = history;
        this.recordings = recordings;
        this.cluster = cluster;
        this.time = time;
        this.zone = zone;
        when = Unit.TIME.format(time, zone);
    }

    @Override
    public Snapshot read(Set<Part<?>> parts) {
        Snapshot snapshot = with(Snapshot.EMPTY, parts, Part.JOBS, this::jobs);
        snapshot = with(snapshot, parts, Part.NODES, this::nodes);
        snapshot = with(snapshot, parts, Part.QUEUES, () -> recorded(Part.QUEUES, Queue.class));
        snapshot = with(snapshot, parts, Part.RESERVATIONS, () -> recorded(Part.RESERVATIONS, Reservation.class));
        snapshot = with(snapshot, parts, Part.LICENSES, () -> recorded(Part.LICENSES, License.class));
        snapshot = with(
                snapshot,
                parts,
                Part.CONTROL,
                () -> Reading.failed("The scheduler's controllers and settings are not recorded.", time));
        snapshot = with(snapshot, parts, Part.CREDENTIALS, () -> recorded(Part.CREDENTIALS, Credential.class));
        snapshot = with(
                snapshot,
                parts,
                Part.SCHEDULER,
                () -> things(Part.SCHEDULER, Scheduler.class)
                        .map(one -> Reading.of(one.getFirst(), time))
                        .orElseGet(() -> unrecorded(Part.SCHEDULER)));
        return with(
                snapshot, parts, Part.IDENTITY, () -> Reading.failed("What a user could use is not recorded.", time));
    }

    private static <T> Snapshot with(
            Snapshot snapshot, Set<Part<?>> wanted, Part<T> part, Supplier<Reading<T>> reader) {
        return wanted.contains(part) ? snapshot.with(part, reader.get()) : snapshot;
    }

    private Reading<List<Job>> jobs() {
        if (jobs == null) {
            jobs = readJobs();
        }
        return jobs;
    }

    private Reading<List<Job>> readJobs() {
        Optional<Period> covered = history.span(List.of(cluster), Period.ALL);
        if (covered.filter(span -> span.holds(time)).isEmpty()) {
            return Reading.failed(
                    "The history of " + cluster.name() + " has no jobs for " + when
                            + covered.map(span -> "; it covers " + PeriodText.of(span, null, zone))
                                    .orElse("") + ".",
                    time);
        }
        List<Attempt> attempts = history.attempts(
                cluster,
                new AttemptSearch(
                        time.minus(LONGEST_STANDING), null, time, List.of(), Map.of(), all -> all, Integer.MAX_VALUE));
        Optional<List<Job>> waiting = things(Part.JOBS, Job.class);
        List<String> doubts = new ArrayList<>();
        history.notices(List.of(cluster), new Period(time, time.plusSeconds(1)), zone).stream()
                .filter(notice -> notice.kind() != Notice.Kind.DEMO)
                .forEach(notice -> doubts.add(notice.sentence()));
        if (waiting.isEmpty()) {
            doubts.add(
                    "The queue was not recorded at " + when
                            + ", so the pending jobs are only those that have since started or ended, and suspended ones show as running.");
        }
        return Reading.of(PastJobs.at(time, attempts, waiting.orElse(null)), time)
                .partly(doubts.isEmpty() ? null : String.join(" ", doubts));
    }

    private Reading<List<Node>> nodes() {
        List<Node> nodes = things(Part.NODES, Node.class).orElse(null);
        if (nodes == null) {
            return unrecorded(Part.NODES);
        }
        Map<List<String>, Double> measured = recordings
                .series(
                        cluster.name(),
                        new Recordings.Series(
                                Scope.HOST,
                                List.of(),
                                List.of(LOAD, MEMORY),
                                time.minus(RECENT),
                                time.plusSeconds(1),
                                null))
                .stream()
                .collect(Collectors.toMap(point -> List.of(point.subject(), point.gauge()), Recordings.Point::mean));
        List<Job> running = jobs().value();
        Map<String, Resources> held = running == null ? Map.of() : PastJobs.heldByHost(running);
        List<Node> busy = nodes.stream()
                .map(node -> {
                    Resources used = running == null
                            ? node.allocated()
                            : held.getOrDefault(node.name(), new Resources(0, 0, 0, 0L));
                    Double memory = measured.get(List.of(node.name(), MEMORY));
                    Node.Readings readings = new Node.Readings(
                            measured.get(List.of(node.name(), LOAD)), memory == null ? null : Math.round(memory), null);
                    return new Node(
                            node.name(),
                            stateOf(node, used.cores()),
                            "",
                            node.reason(),
                            node.queues(),
                            node.features(),
                            node.installed(),
                            used,
                            readings,
                            Map.of());
                })
                .toList();
        return Reading.of(busy, time).partly(running == null ? jobs().failure() : jobs().partial());
    }

    private static NodeState stateOf(Node recorded, @Nullable Integer cores) {
        if (cores == null) {
            return recorded.state() == NodeState.IDLE ? NodeState.UNKNOWN : recorded.state();
        }
        Integer installed = recorded.installed().cores();
        return cores == 0
                ? recorded.state()
                : switch (recorded.state()) {
                    case IDLE, ASLEEP ->
                        installed != null && cores >= installed ? NodeState.ALLOCATED : NodeState.MIXED;
                    case DRAINED -> NodeState.DRAINING;
                    default -> recorded.state();
                };
    }

    private <T extends Record> Reading<List<T>> recorded(Part<List<T>> part, Class<T> type) {
        return things(part, type).map(all -> Reading.of(all, time)).orElseGet(() -> unrecorded(part));
    }

    private <T extends Record> Optional<List<T>> things(Part<?> part, Class<T> type) {
        return recordings
                .stateAt(cluster.name(), part.name(), time)
                .map(state -> state.things().entrySet().stream()
                        .sorted(Map.Entry.comparingByKey(NaturalOrder::compare))
                        .map(thing -> JsonFile.fromText(thing.getValue(), type))
                        .toList());
    }

    private <T> Reading<T> unrecorded(Part<T> part) {
        return Reading.failed("Nothing was recorded of the " + part.name() + " at " + when + ".", time);
    }
}
