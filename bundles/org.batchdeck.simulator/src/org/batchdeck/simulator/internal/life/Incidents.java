package org.batchdeck.simulator.internal.life;

import java.util.List;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.Dice;

/** What goes wrong, and what operators do. Each kind recurs before its last case is over, so there is always one to see. */
final class Incidents {
    private enum Kind {
        CRASH(9),
        DRAIN(4),
        SUSPENSION(2.5),
        REQUEUE(4),
        FAILED_LAUNCH(4);

        private final double everyHours;

        Kind(double everyHours) {
            this.everyHours = everyHours;
        }
    }

    private static final List<String> CRASHES = List.of(
            "Not responding",
            "Kernel panic",
            "Power supply failed",
            "Uncorrectable memory error",
            "Rebooted unexpectedly");
    private static final List<String> DRAINS = List.of(
            "Firmware update",
            "Replace DIMM B2: correctable errors",
            "Health check: /scratch is not mounted",
            "Health check: /tmp is full",
            "Network link is flapping",
            "Fan 3 is slow",
            "Disk is about to fail");

    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;
    private final Bookings bookings;
    private final Fleet fleet;

    Incidents(Simulation simulation, Roster roster, Agenda agenda, Bookings bookings, Fleet fleet) {
        this.bookings = bookings;
        this.fleet = fleet;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
    }

    void begin(Dice dice) {
        for (Kind kind : Kind.values()) {
            plan(kind, dice);
        }
    }

    void happen(int which, Dice dice) {
        Kind kind = Kind.values()[which];
        plan(kind, dice);
        long now = simulation.now();
        // Suspending or holding a wide job would idle much of the machine, and a suspended one could run into a
        // reservation.
        List<DemoJob> exposed = roster.all();
        exposed.removeIf(job -> job.run().phase() != Phase.RUNNING
                || job.secondsLeft(now) < 3 * 3600
                || (kind != Kind.CRASH && job.run().spec().nodes() > 1)
                || (kind != Kind.CRASH && job.submission().request().isOrdered())
                || (kind == Kind.SUSPENSION && bookings.touches(job)));
        if (exposed.isEmpty()) {
            return;
        }
        DemoJob job = dice.pick(exposed);
        int[] nodes = job.run().nodes();
        int node = nodes[dice.whole(0, nodes.length - 1)];
        switch (kind) {
            case CRASH -> crash(node, dice);
            case DRAIN -> drain(node, dice);
            case SUSPENSION -> {
                simulation.suspend(job.run());
                agenda.add(now + dice.hours(4, 9), Event.RESUME, job.run().id());
            }
            case REQUEUE ->
                roster.delay(roster.requeue(job, JobState.REQUEUED), Obstacle.HELD_BY_OPERATOR, dice.hours(6, 14));
            case FAILED_LAUNCH -> failLaunch(dice);
        }
    }

    private void plan(Kind kind, Dice dice) {
        agenda.add(
                simulation.now() + dice.hours(0.5 * kind.everyHours, 1.5 * kind.everyHours),
                Event.INCIDENT,
                kind.ordinal());
    }

    private void crash(int node, Dice dice) {
        if (!fleet.strike(node, NodeDetails.Mark.MARKED_DOWN, dice.pick(CRASHES), "scheduler", dice.hours(22, 60))) {
            return;
        }
        for (DemoJob job : roster.on(node)) {
            roster.fail(job, dice.chance(0.8));
        }
    }

    private void drain(int node, Dice dice) {
        long emptyIn = 0;
        for (DemoJob job : roster.on(node)) {
            emptyIn = Math.max(emptyIn, job.secondsLeft(simulation.now()));
        }
        String reason = dice.pick(DRAINS);
        fleet.strike(
                node,
                NodeDetails.Mark.DRAIN,
                reason,
                reason.startsWith("Health check") ? "root" : "ops",
                emptyIn + dice.hours(8, 26));
    }

    /** It strikes the newest job: the oldest would be struck again after each release, and never run. */
    private void failLaunch(Dice dice) {
        roster.all().reversed().stream()
                .filter(job -> job.run().phase() == Phase.WAITING
                        && !job.submission().request().isOrdered())
                .findFirst()
                .ifPresent(job -> roster.delay(job, Obstacle.LAUNCH_FAILED, dice.hours(6, 16)));
    }
}
