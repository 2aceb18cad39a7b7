package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Layout;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;
import org.batchdeck.simulator.internal.site.User;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of the demo's worlds. For one thread at a time. */
final class Pictures {

    private final JobRecords jobs;
    private final List<Credential> credentials;

    Pictures(Site site) {
        jobs = new JobRecords();
        credentials = credentials(site.users());
    }

    /** Whether any of these parts changes with time, and not only by orders. */
    static boolean anyLives(Set<Part<?>> parts) {
        return !Collections.disjoint(parts, Set.of(Part.JOBS, Part.NODES, Part.RESERVATIONS, Part.LICENSES));
    }

    /** @param partial why what is told of the world may mislead */
    Snapshot take(Set<Part<?>> parts, Instant time, World world, @Nullable String partial) {
        Site site = world.site();
        Snapshot snapshot = Snapshot.EMPTY
                .with(Part.SCHEDULER, Reading.of(ControlRecords.scheduler(world), time))
                .with(Part.CREDENTIALS, Reading.of(credentials, time))
                .with(Part.IDENTITY, Reading.of(identity(site, site.busiestUser()), time))
                .with(Part.QUEUES, Reading.of(queues(site), time));
        if (parts.contains(Part.CONTROL)) {
            snapshot = snapshot.with(Part.CONTROL, Reading.of(ControlRecords.control(world), time));
        }
        if (parts.contains(Part.JOBS)) {
            snapshot =
                    snapshot.with(Part.JOBS, Reading.of(jobs.jobs(world), time).partly(partial));
        }
        if (parts.contains(Part.NODES)) {
            snapshot = snapshot.with(
                    Part.NODES, Reading.of(NodeRecords.nodes(world), time).partly(partial));
        }
        if (parts.contains(Part.LICENSES)) {
            snapshot = snapshot.with(
                    Part.LICENSES,
                    Reading.of(ControlRecords.licences(world), time).partly(partial));
        }
        if (parts.contains(Part.RESERVATIONS)) {
            snapshot = snapshot.with(
                    Part.RESERVATIONS,
                    Reading.of(new ReservationRecords(site).reservations(world), time)
                            .partly(partial));
        }
        return snapshot;
    }

    /** With the queues that are open to some job of theirs. */
    static Identity identity(Site site, User user) {
        Layout layout = site.layout();
        return new Identity(
                user.login(),
                List.of(user.group()),
                List.of(user.account()),
                layout.queues().stream()
                        .filter(queue -> Stream.of(Qos.values())
                                .anyMatch(qos -> layout.terms(queue).breach(user, qos, 1, 1) == null))
                        .map(DemoQueue::word)
                        .toList(),
                Stream.of(Qos.values()).map(Qos::word).toList());
    }

    private static List<Queue> queues(Site site) {
        Layout layout = site.layout();
        return layout.queues().stream()
                .map(queue -> {
                    Terms terms = layout.terms(queue);
                    return new Queue(
                            queue.word(),
                            terms.state(),
                            terms.state().name(),
                            layout.preferred().equals(Optional.of(queue)),
                            terms.settings().number(QueueSetting.LIMIT).orElse(null),
                            Map.of(),
                            null,
                            terms.settings().number(QueueSetting.DEFAULT_LIMIT).orElse(null),
                            layout.values(queue));
                })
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
