package org.batchdeck.connector.snapshot;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;

/**
 * The file's content: each part as it was read, with its time and any notice.
 *
 * @param demo whether the cluster was a simulated one
 */
public record SavedSnapshot(
        Instant time,
        boolean demo,
        Reading<List<Job>> jobs,
        Reading<List<Node>> nodes,
        Reading<List<Queue>> queues,
        Reading<List<Reservation>> reservations,
        Reading<List<License>> licenses,
        Reading<Control> control,
        Reading<Scheduler> scheduler,
        Reading<Identity> identity,
        Reading<List<Credential>> credentials,
        Reading<List<Limit>> limits,
        SavedPolicy policy) {
    private static final int FORMAT = 1;

    /** Jackson reports this as damage, in a file that lacks a part. */
    public SavedSnapshot {
        requireAll(time, jobs, nodes, queues, reservations, licenses, control, scheduler, identity);
        credentials =
                Objects.requireNonNullElse(credentials, Reading.failed("This snapshot has no credentials.", time));
        limits = Objects.requireNonNullElse(limits, Reading.failed("This snapshot has no limits.", time));
        policy = Objects.requireNonNullElse(policy, SavedPolicy.none(time));
        requireWhole(credentials, limits);
        requireAll(
                jobs.time(),
                nodes.time(),
                queues.time(),
                reservations.time(),
                licenses.time(),
                control.time(),
                scheduler.time(),
                identity.time());
        for (Job job : Objects.requireNonNullElse(jobs.value(), List.<Job>of())) {
            requireAll(job);
            requireAll(
                    job.id(),
                    job.name(),
                    job.state(),
                    job.credentials(),
                    job.resources(),
                    job.times(),
                    job.standing(),
                    job.details(),
                    job.extra());
            requireAll(
                    job.details().asked(),
                    job.details().program(),
                    job.details().use());
            JobDetails.Asked asked = job.details().asked();
            requireAll(asked.nodes(), asked.tasks(), asked.perTask(), asked.perNode(), asked.dependencies());
        }
        for (Node node : Objects.requireNonNullElse(nodes.value(), List.<Node>of())) {
            requireAll(node);
            requireAll(
                    node.name(),
                    node.state(),
                    node.queues(),
                    node.features(),
                    node.installed(),
                    node.allocated(),
                    node.readings(),
                    node.details(),
                    node.extra());
        }
        for (Queue queue : Objects.requireNonNullElse(queues.value(), List.<Queue>of())) {
            requireAll(queue);
            requireAll(queue.name(), queue.state(), queue.settings(), queue.extra());
        }
        for (Reservation one : Objects.requireNonNullElse(reservations.value(), List.<Reservation>of())) {
            requireAll(one);
            requireAll(one.id(), one.name(), one.state(), one.start(), one.resources(), one.settings(), one.extra());
        }
    }

    /** @throws Fault when not even the scheduler answers */
    public static SavedSnapshot of(Cluster cluster) {
        Snapshot now = cluster.snapshot(Set.of(
                Part.JOBS,
                Part.NODES,
                Part.QUEUES,
                Part.RESERVATIONS,
                Part.LICENSES,
                Part.CONTROL,
                Part.SCHEDULER,
                Part.IDENTITY,
                Part.CREDENTIALS,
                Part.LIMITS,
                Part.POLICY,
                Part.SHARES,
                Part.PRIORITIES));
        now.get(Part.SCHEDULER);
        Reading<Scheduler> scheduler = now.reading(Part.SCHEDULER).orElseThrow();
        return new SavedSnapshot(
                scheduler.time(),
                cluster.can(Capability.DEMO),
                now.reading(Part.JOBS).orElseThrow(),
                now.reading(Part.NODES).orElseThrow(),
                now.reading(Part.QUEUES).orElseThrow(),
                now.reading(Part.RESERVATIONS).orElseThrow(),
                now.reading(Part.LICENSES).orElseThrow(),
                now.reading(Part.CONTROL).orElseThrow(),
                scheduler,
                now.reading(Part.IDENTITY).orElseThrow(),
                now.reading(Part.CREDENTIALS).orElseThrow(),
                now.reading(Part.LIMITS).orElseThrow(),
                SavedPolicy.of(cluster, now, scheduler.time()));
    }

    /** @throws Fault as bad input, when the file is missing or holds something else */
    public static SavedSnapshot read(Path file) {
        try {
            return json(file).read().orElseThrow(() -> Fault.failed(file + " does not exist."));
        } catch (Fault fault) {
            throw Fault.badInput(fault.sentence());
        }
    }

    public void write(Path file) {
        json(file).write(this);
    }

    /** With every name replaced and all free text gone. Sizes, times and states stay. */
    public SavedSnapshot anonymized() {
        return new Aliases().applyTo(this);
    }

    /** Each part says that it is not the present. */
    Snapshot snapshot() {
        Snapshot snapshot = with(Snapshot.EMPTY, Part.JOBS, jobs);
        snapshot = with(with(snapshot, Part.NODES, nodes), Part.QUEUES, queues);
        snapshot = with(snapshot, Part.RESERVATIONS, reservations);
        snapshot = with(with(snapshot, Part.LICENSES, licenses), Part.CONTROL, control);
        snapshot = with(with(snapshot, Part.CREDENTIALS, credentials), Part.LIMITS, limits);
        snapshot = with(with(snapshot, Part.POLICY, policy.policy()), Part.SHARES, policy.shares());
        snapshot = with(snapshot, Part.PRIORITIES, policy.unpacked());
        return with(with(snapshot, Part.SCHEDULER, scheduler), Part.IDENTITY, identity);
    }

    private <T> Snapshot with(Snapshot snapshot, Part<T> part, Reading<T> reading) {
        String why = reading.value() == null
                ? reading.failure()
                : "This is a saved snapshot" + (demo ? " of a simulated cluster." : ".");
        return snapshot.with(part, new Reading<>(reading.value(), reading.time(), why, reading.partial()));
    }

    private static JsonFile<SavedSnapshot> json(Path file) {
        return new JsonFile<>(file, SavedSnapshot.class, FORMAT);
    }

    private static void requireWhole(Reading<List<Credential>> credentials, Reading<List<Limit>> limits) {
        requireAll(credentials.time(), limits.time());
        List<Credential.Ref> refs = new ArrayList<>();
        for (Credential one : Objects.requireNonNullElse(credentials.value(), List.<Credential>of())) {
            requireAll(one);
            requireAll(one.kind(), one.name(), one.parents(), one.reaches(), one.settings(), one.inherited());
            requireAll(one.parents().toArray());
            requireAll(one.settings().values().toArray());
            requireAll(one.inherited().values().toArray());
            one.inherited().values().forEach(value -> requireAll(value.value(), value.from()));
            refs.addAll(one.reaches());
        }
        for (Limit one : Objects.requireNonNullElse(limits.value(), List.<Limit>of())) {
            requireAll(one);
            requireAll(one.holder(), one.setting(), one.measure(), one.resource(), one.scope(), one.covers());
            refs.add(one.holder());
            refs.addAll(one.covers());
        }
        requireAll(refs.toArray());
        refs.forEach(ref -> requireAll(ref.kind(), ref.name()));
    }

    static void requireAll(Object... parts) {
        if (Arrays.asList(parts).contains(null)) {
            throw new IllegalArgumentException("a part of a snapshot is missing");
        }
    }
}
