package org.batchdeck.connector.agent;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.JobCollection;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.team.Bulletin;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.NodeNames;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Each minute: what is new among the jobs, and an observation. Whatever fails, the rest is kept. */
@Component(service = Task.class)
public final class Collect implements Task {
    public static final String ID = "collect";

    private static final Duration CATCHING_UP = Duration.ofSeconds(20);
    private static final Duration SLOW = Duration.ofSeconds(45);
    private static final Duration LONGEST_REST = Duration.ofMinutes(5);
    private static final Duration CREDENTIALS_EVERY = Duration.ofMinutes(10);
    /** For the team. Schedulers work them out about as often. */
    private static final Duration SHARES_EVERY = Duration.ofMinutes(5);
    /** The poller's longest rest, and a little. An older reading says nothing of the present. */
    private static final Duration OLDEST = Duration.ofMinutes(12);
    /** Every scheduler has these, so one that is missing is a failure. */
    private static final List<Part<?>> EXPECTED = List.of(Part.JOBS, Part.NODES, Part.QUEUES);

    private final History history;
    private final Collector collector;
    private final Documents documents;

    @Activate
    public Collect(@Reference History history, @Reference Collector collector, @Reference Documents documents) {
        this.history = history;
        this.collector = collector;
        this.documents = documents;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public int rank() {
        return 0;
    }

    /** The demo's past can be had whenever it is needed, so a workbench does not spend time on it before. */
    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.can(Capability.WATCH)
                && !cluster.can(Capability.SAVED)
                && (role == Role.AGENT || !cluster.can(Capability.DEMO));
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    /** A scheduler that is slow, or lets commands time out, is not asked again at once. */
    @Override
    public Duration restAfter(Duration took) {
        return took.compareTo(SLOW) > 0 ? Collections.min(List.of(took.multipliedBy(2), LONGEST_REST)) : Duration.ZERO;
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        long began = System.nanoTime();
        collector.catchUp(cluster);
        List<String> failures = new ArrayList<>();
        Snapshot snapshot = present(cluster, role, failures);
        Instant time = Instant.now();
        if (role == Role.AGENT) {
            trying(failures, () -> new Bulletin(documents.folder(cluster.name())).publish(snapshot));
        }
        // A sampler that lacks its part has nothing to add to that part's failure.
        boolean read = failures.isEmpty();
        List<Sample> samples = collector.samples(cluster, snapshot, fault -> {
            if (read) {
                failures.add(fault.sentence());
            }
        });
        trying(
                failures,
                () -> cluster.machine().flatMap(HeadNode::read).ifPresent(head -> samples.add(sample(cluster, head))));
        trying(failures, () -> samples.addAll(ofOwnHosts(cluster.sources().nodeSamples(failures::add), samples)));
        List<JobCollection.Haul> hauls = new ArrayList<>();
        if (cluster.can(Capability.HISTORY)) {
            trying(failures, () -> hauls.add(history.collect(cluster, JobCollection.OVERLAP, CATCHING_UP)));
        }
        Optional<JobCollection.Haul> haul = hauls.stream().findFirst();
        Map<String, Double> own = new HashMap<>();
        own.put("collect-seconds", (System.nanoTime() - began) / 1e9);
        own.put("collect-failures", (double) failures.stream().distinct().count());
        haul.ifPresent(one -> own.put("collect-records", (double) one.records()));
        samples.add(new Sample(Scope.CLUSTER, "", own));
        boolean recorded = trying(failures, () -> collector.record(cluster, time, snapshot, samples));
        String jobs = haul.map(one -> "Read " + Words.count(one.records(), "job record")
                        + (one.covered().more()
                                ? ", catching up to " + one.covered().until()
                                : "") + ". ")
                .orElse("");
        return new Done(
                haul.map(JobCollection.Haul::records).orElse(null),
                (jobs + (recorded ? "Kept " + Words.count(samples.size(), "sample") + "." : "")).strip(),
                failures);
    }

    /** Only the parts that are known for the present: a stale value would be recorded as if it still held. */
    private Snapshot present(Cluster cluster, Role role, List<String> failures) {
        Set<Part<?>> parts = new HashSet<>(collector.parts());
        if (role == Role.AGENT) {
            parts.add(Part.SHARES);
        }
        Set<Part<?>> due = new HashSet<>(parts);
        if (isRecent(cluster.latest(), Part.CREDENTIALS, CREDENTIALS_EVERY)) {
            due.remove(Part.CREDENTIALS);
        }
        if (isRecent(cluster.latest(), Part.SHARES, SHARES_EVERY)) {
            due.remove(Part.SHARES);
        }
        Snapshot latest = cluster.snapshot(due);
        Snapshot present = Snapshot.EMPTY;
        for (Part<?> part : parts) {
            String failure = isRecent(latest, part, OLDEST)
                    ? null
                    : latest.reading(part).map(Reading::failure).orElse("The scheduler's answer is overdue.");
            present = with(present, part, latest, failure);
            if (failure != null && EXPECTED.contains(part)) {
                failures.add(failure);
            }
        }
        return present;
    }

    private static <T> Snapshot with(Snapshot into, Part<T> part, Snapshot from, @Nullable String failure) {
        return into.with(
                part, failure == null ? from.reading(part).orElseThrow() : Reading.failed(failure, Instant.now()));
    }

    private static boolean isRecent(Snapshot snapshot, Part<?> part, Duration age) {
        return snapshot.reading(part)
                .filter(reading ->
                        reading.failure() == null && reading.time().plus(age).isAfter(Instant.now()))
                .isPresent();
    }

    /** The counters are kept in a file, so that a collection from cron has rates too. */
    private Sample sample(Cluster cluster, HeadNode head) {
        JsonFile<HeadNode> file =
                new JsonFile<>(documents.folder(cluster.name()).resolve("tasks/collect.head.json"), HeadNode.class, 1);
        try {
            return head.sample(file.read().orElse(null));
        } finally {
            file.write(head);
        }
    }

    private static boolean trying(List<String> failures, Runnable work) {
        try {
            work.run();
            return true;
        } catch (RuntimeException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            failures.add(Fault.of(e).sentence());
            return false;
        }
    }

    /** A source may know other machines too, and the cluster's own with or without their domain. */
    private static List<Sample> ofOwnHosts(List<Sample> sourced, List<Sample> own) {
        NodeNames hosts = new NodeNames(own.stream()
                .filter(one -> one.scope() == Scope.HOST)
                .map(Sample::subject)
                .toList());
        return sourced.stream()
                .flatMap(one -> one.scope() != Scope.HOST
                        ? Stream.of(one)
                        : hosts.match(one.subject()).map(name -> new Sample(Scope.HOST, name, one.values())).stream())
                .toList();
    }
}
