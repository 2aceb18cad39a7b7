package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of the demo's worlds. For one thread at a time. */
final class Pictures {
    private static final Scheduler SCHEDULER = new Scheduler(
            "Batchdeck simulator", null, Clusters.DEMO, "simulated", null, "priority, EASY backfill", "up", true);

    private final Site site;
    private final JobRecords jobs;
    private final NodeRecords nodes;
    private final List<Credential> credentials;

    Pictures(Site site) {
        this.site = site;
        jobs = new JobRecords(site);
        nodes = new NodeRecords(site);
        credentials = credentials(site.users());
    }

    /**
     * @param world called only if a part needs it
     * @param partial why what is told of the world may mislead
     */
    Snapshot take(Set<Part<?>> parts, Instant time, Supplier<World> world, @Nullable String partial) {
        Snapshot snapshot = Snapshot.EMPTY
                .with(Part.SCHEDULER, Reading.of(SCHEDULER, time))
                .with(Part.QUEUES, Reading.of(queues(), time))
                .with(Part.CREDENTIALS, Reading.of(credentials, time))
                .with(Part.IDENTITY, Reading.of(identity(site.busiestUser()), time));
        if (!parts.contains(Part.JOBS) && !parts.contains(Part.NODES) && !parts.contains(Part.RESERVATIONS)) {
            return snapshot;
        }
        World shown = world.get();
        if (parts.contains(Part.JOBS)) {
            snapshot =
                    snapshot.with(Part.JOBS, Reading.of(jobs.jobs(shown), time).partly(partial));
        }
        if (parts.contains(Part.NODES)) {
            snapshot = snapshot.with(
                    Part.NODES, Reading.of(nodes.nodes(shown), time).partly(partial));
        }
        if (parts.contains(Part.RESERVATIONS)) {
            snapshot = snapshot.with(
                    Part.RESERVATIONS,
                    Reading.of(new ReservationRecords(site).reservations(shown), time)
                            .partly(partial));
        }
        return snapshot;
    }

    static Identity identity(User user) {
        return new Identity(
                user.login(),
                List.of(user.group()),
                List.of(user.account()),
                Arrays.stream(DemoQueue.values()).map(DemoQueue::word).toList(),
                Arrays.stream(Qos.values()).map(Qos::word).toList());
    }

    private static List<Queue> queues() {
        return Arrays.stream(DemoQueue.values())
                .map(queue -> new Queue(
                        queue.word(),
                        QueueState.OPEN,
                        "UP",
                        queue == DemoQueue.COMPUTE,
                        queue.limitSeconds(),
                        Map.of()))
                .toList();
    }

    private static List<Credential> credentials(List<User> users) {
        Set<Credential> all = new LinkedHashSet<>();
        for (User user : users) {
            all.add(new Credential("account", user.account(), List.of(), Map.of()));
            all.add(new Credential("group", user.group(), List.of(), Map.of()));
            all.add(new Credential("user", user.login(), List.of(user.account()), Map.of("group", user.group())));
        }
        for (Qos qos : Qos.values()) {
            all.add(new Credential(
                    "qos",
                    qos.word(),
                    List.of(),
                    Map.of(
                            "limit-seconds", Long.toString(qos.limitSeconds()),
                            "head-start-seconds", Long.toString(qos.headStartSeconds()))));
        }
        return List.copyOf(all);
    }
}
