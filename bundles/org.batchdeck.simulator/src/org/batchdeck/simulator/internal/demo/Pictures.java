package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.simulator.internal.life.Owners;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Layout;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of the demo's worlds. For one thread at a time. */
final class Pictures {

    private final JobRecords jobs = new JobRecords();

    /** Whether any of these parts changes with time, and not only by orders. */
    static boolean anyLives(Set<Part<?>> parts) {
        return !Collections.disjoint(
                parts,
                Set.of(
                        Part.JOBS,
                        Part.NODES,
                        Part.RESERVATIONS,
                        Part.LICENSES,
                        Part.HEALTH,
                        Part.LIMITS,
                        Part.SHARES,
                        Part.PRIORITIES));
    }

    /** @param partial why what is told of the world may mislead */
    Snapshot take(Set<Part<?>> parts, Instant time, World world, @Nullable String partial) {
        Site site = world.site();
        Snapshot snapshot = Snapshot.EMPTY
                .with(Part.SCHEDULER, Reading.of(ControlRecords.scheduler(world), time))
                .with(Part.QUEUES, Reading.of(queues(site), time));
        if (parts.contains(Part.CREDENTIALS)) {
            snapshot = snapshot.with(
                    Part.CREDENTIALS, Reading.of(site.organization().credentials(), time));
        }
        if (parts.contains(Part.IDENTITY)) {
            snapshot = snapshot.with(
                    Part.IDENTITY,
                    Reading.of(Owners.identity(site, site.busiestUser().login()), time));
        }
        if (parts.contains(Part.CONTROL)) {
            snapshot = snapshot.with(Part.CONTROL, Reading.of(ControlRecords.control(world), time));
        }
        if (parts.contains(Part.HEALTH)) {
            snapshot = snapshot.with(Part.HEALTH, Reading.of(ControlRecords.health(world), time));
        }
        if (parts.contains(Part.POLICY)) {
            snapshot = snapshot.with(Part.POLICY, Reading.of(site.policy(), time));
        }
        if (parts.contains(Part.SHARES)) {
            snapshot = snapshot.with(
                    Part.SHARES, Reading.of(world.ranks().shares(), time).partly(partial));
        }
        if (parts.contains(Part.PRIORITIES)) {
            snapshot = snapshot.with(
                    Part.PRIORITIES,
                    Reading.of(world.ranks().priorities(world.jobs()), time).partly(partial));
        }
        if (parts.contains(Part.LIMITS)) {
            snapshot =
                    snapshot.with(Part.LIMITS, Reading.of(world.limits(), time).partly(partial));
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
                            site.settings(queue));
                })
                .toList();
    }
}
