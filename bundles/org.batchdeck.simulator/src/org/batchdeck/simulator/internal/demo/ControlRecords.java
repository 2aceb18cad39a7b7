package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Vitals;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.PrioritySettings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.internal.life.Controllers;
import org.batchdeck.simulator.internal.life.DemoJob;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Feature;

/** Tells of the demo's scheduler itself, and of the licences that it counts. */
final class ControlRecords {
    private ControlRecords() {}

    static Scheduler scheduler(World world) {
        Controllers controllers = world.controllers();
        String up = controllers.host().equals(Controllers.HOSTS.getFirst()) ? "up" : "up on the backup controller";
        return new Scheduler(
                "Batchdeck simulator",
                null,
                Clusters.DEMO,
                "simulated",
                null,
                controllers.isPaused() ? "paused" : policy(world.site().model()),
                controllers.isUp() ? up : "down",
                true,
                controllers.isPaused());
    }

    static Control control(World world) {
        Controllers controllers = world.controllers();
        List<String> messages = new ArrayList<>();
        if (!controllers.isUp()) {
            messages.add("It is shut down, and starts again by itself.");
        }
        if (controllers.isPaused()) {
            messages.add("Scheduling is paused.");
        }
        if (JobRecords.instant(controllers.reconfigured()) instanceof Instant time) {
            messages.add("It was reconfigured at " + time + ".");
        }
        if (JobRecords.instant(controllers.rotated()) instanceof Instant time) {
            messages.add("Its log was rotated at " + time + ".");
        }
        return new Control(
                controllers.all(),
                !controllers.isPaused(),
                world.site().schedulerSettings(),
                List.of(
                        new Control.Service(
                                Control.SCHEDULER,
                                "Scheduler",
                                controllers.host() + ":42559",
                                controllers.isUp(),
                                List.copyOf(messages)),
                        new Control.Service(
                                "resource-manager", "Resource manager", controllers.host() + ":15001", true, List.of()),
                        new Control.Service("accounting", "Accounting database", "db1:7112", true, List.of())));
    }

    /** A simulated cycle takes no time, and nobody calls. */
    static Vitals health(World world) {
        long backfilled = world.jobs().stream()
                .filter(job -> job.run().started() && job.run().backfilled())
                .count();
        return new Vitals(
                null,
                Map.of(Vitals.Figure.RUNNING_BACKFILLED, (double) backfilled, Vitals.Figure.PLANNED, (double)
                        world.reservations().size()),
                List.of());
    }

    static List<License> licences(World world) {
        Map<Feature, List<License.Holder>> holders = new EnumMap<>(Feature.class);
        for (DemoJob job : world.jobs()) {
            if (job.run().started() && job.feature() instanceof Feature feature) {
                holders.computeIfAbsent(feature, key -> new ArrayList<>())
                        .add(new License.Holder(
                                job.submission().habit().user().login(),
                                world.site()
                                        .layout()
                                        .hosts()
                                        .get(job.stretch().master())
                                        .name(),
                                job.id(),
                                feature.perJob(),
                                Instant.ofEpochSecond(job.run().start())));
            }
        }
        return Stream.of(Feature.values())
                .map(feature -> {
                    List<License.Holder> own = List.copyOf(holders.getOrDefault(feature, List.of()));
                    return new License(
                            Words.id(feature.name()),
                            null,
                            (long) feature.total(),
                            (long) feature.perJob() * own.size(),
                            0L,
                            own);
                })
                .toList();
    }

    private static String policy(PolicyModel model) {
        String backfill = model.text(BackfillSettings.BACKFILL);
        return model.text(PrioritySettings.KIND) + " priority, " + (backfill.equals("none") ? "no" : backfill)
                + " backfill";
    }
}
