package org.batchdeck.connector.recording;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;

/** What is recorded of a snapshot: each thing without whatever changes from one minute to the next by itself. */
public final class States {
    private States() {}

    /** The parts that are recorded. */
    public static Set<Part<?>> parts() {
        return Set.of(
                Part.JOBS, Part.NODES, Part.QUEUES, Part.RESERVATIONS, Part.CREDENTIALS, Part.LICENSES, Part.SCHEDULER);
    }

    /**
     * For {@link Observation#states}. A part that is stale or failed is left out.
     *
     * @param texts gains each thing as it is written, so that a run of snapshots writes it once
     */
    public static Map<String, Map<String, String>> of(Snapshot snapshot, Map<Record, String> texts) {
        Map<String, Map<String, String>> states = new HashMap<>();
        fresh(snapshot, Part.JOBS)
                .ifPresent(jobs -> states.put(
                        Part.JOBS.name(),
                        byKey(
                                texts,
                                jobs.stream()
                                        .filter(job ->
                                                job.state() == JobState.PENDING || job.state() == JobState.SUSPENDED)
                                        .map(States::steady),
                                Job::id)));
        fresh(snapshot, Part.NODES)
                .ifPresent(nodes -> states.put(
                        Part.NODES.name(), byKey(texts, nodes.stream().map(States::steady), Node::name)));
        fresh(snapshot, Part.QUEUES)
                .ifPresent(queues -> states.put(
                        Part.QUEUES.name(), byKey(texts, queues.stream().map(States::steady), Queue::name)));
        fresh(snapshot, Part.RESERVATIONS)
                .ifPresent(all -> states.put(
                        Part.RESERVATIONS.name(), byKey(texts, all.stream().map(States::steady), Reservation::id)));
        fresh(snapshot, Part.CREDENTIALS)
                .ifPresent(all -> states.put(
                        Part.CREDENTIALS.name(), byKey(texts, all.stream(), one -> one.kind() + " " + one.name())));
        fresh(snapshot, Part.LICENSES)
                .ifPresent(all -> states.put(
                        Part.LICENSES.name(), byKey(texts, all.stream().map(States::steady), License::key)));
        fresh(snapshot, Part.SCHEDULER)
                .ifPresent(one -> states.put(Part.SCHEDULER.name(), byKey(texts, Stream.of(one), Scheduler::product)));
        return states;
    }

    private static <T> Optional<T> fresh(Snapshot snapshot, Part<T> part) {
        return snapshot.reading(part)
                .filter(reading -> reading.failure() == null)
                .flatMap(reading -> snapshot.find(part));
    }

    private static <T extends Record> Map<String, String> byKey(
            Map<Record, String> texts, Stream<T> things, Function<T, String> key) {
        return things.collect(Collectors.toMap(
                key, thing -> texts.computeIfAbsent(thing, JsonFile::textOf), (first, second) -> first));
    }

    /** Priorities and expected starts drift all the time, and so do the reasons of jobs that only wait for their turn. */
    private static Job steady(Job job) {
        Standing standing = job.standing();
        JobTimes times = job.times();
        String reason = standing.eligibility() == Eligibility.ELIGIBLE ? null : standing.reason();
        return new Job(
                job.id(),
                job.name(),
                job.state(),
                job.nativeState(),
                job.credentials(),
                job.resources(),
                new JobTimes(times.submit(), times.eligible(), null, null, 0L, times.limitSeconds()),
                new Standing(standing.eligibility(), reason, null, standing.restarts(), null),
                null,
                Map.of());
    }

    /** How busy a node was follows from the jobs that ran on it, so one that is in service is recorded as idle. */
    private static Node steady(Node node) {
        NodeState state = switch (node.state()) {
            case MIXED, ALLOCATED -> NodeState.IDLE;
            case DRAINING -> NodeState.DRAINED;
            default -> node.state();
        };
        return new Node(
                node.name(),
                state,
                "",
                node.reason(),
                node.queues(),
                node.features(),
                node.installed(),
                new Resources(null, null, null, null),
                Node.Readings.UNKNOWN,
                Map.of());
    }

    private static Queue steady(Queue queue) {
        return new Queue(
                queue.name(), queue.state(), queue.nativeState(), queue.preferred(), queue.limitSeconds(), Map.of());
    }

    private static Reservation steady(Reservation one) {
        return new Reservation(
                one.id(),
                one.name(),
                one.state(),
                one.start(),
                one.end(),
                one.hosts(),
                one.resources(),
                one.settings(),
                null,
                Map.of());
    }

    /** Holders come and go with the jobs. */
    private static License steady(License one) {
        return new License(one.name(), one.server(), one.total(), one.used(), one.reserved(), null);
    }
}
