package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.batchdeck.connector.model.JobState;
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
    private final BookingDesk desk;
    private final SortedMap<Integer, Outage> outages = new TreeMap<>();

    Incidents(Simulation simulation, Roster roster, Agenda agenda, Bookings bookings, BookingDesk desk) {
        this.bookings = bookings;
        this.desk = desk;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
    }

    void begin(Dice dice) {
        for (Kind kind : Kind.values()) {
            plan(kind, dice);
        }
    }

    Optional<Outage> outage(int node) {
        return Optional.ofNullable(outages.get(node));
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

    void repair(int node) {
        outages.remove(node);
        simulation.setInService(node, true);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(outages.size());
        for (Map.Entry<Integer, Outage> entry : outages.entrySet()) {
            out.writeInt(entry.getKey());
            out.writeBoolean(entry.getValue().down());
            out.writeUTF(entry.getValue().reason());
        }
    }

    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            outages.put(in.readInt(), new Outage(in.readBoolean(), in.readUTF()));
        }
    }

    private void plan(Kind kind, Dice dice) {
        agenda.add(
                simulation.now() + dice.hours(0.5 * kind.everyHours, 1.5 * kind.everyHours),
                Event.INCIDENT,
                kind.ordinal());
    }

    private void crash(int node, Dice dice) {
        if (!takeOut(node, new Outage(true, dice.pick(CRASHES)), dice.hours(22, 60))) {
            return;
        }
        for (DemoJob job : jobsOn(node)) {
            if (dice.chance(0.8) && job.submission().request().isRestartable()) {
                roster.delay(roster.requeue(job, JobState.NODE_FAIL), Obstacle.BEGIN_TIME, 120);
            } else {
                roster.end(job, JobState.NODE_FAIL);
            }
        }
    }

    private void drain(int node, Dice dice) {
        long emptyIn = 0;
        for (DemoJob job : jobsOn(node)) {
            emptyIn = Math.max(emptyIn, job.secondsLeft(simulation.now()));
        }
        takeOut(node, new Outage(false, dice.pick(DRAINS)), emptyIn + dice.hours(8, 26));
    }

    /** It strikes the newest job: the oldest would be struck again after each release, and never run. */
    private void failLaunch(Dice dice) {
        roster.all().reversed().stream()
                .filter(job -> job.run().phase() == Phase.WAITING
                        && !job.submission().request().isOrdered())
                .findFirst()
                .ifPresent(job -> roster.delay(job, Obstacle.LAUNCH_FAILED, dice.hours(6, 16)));
    }

    /** False if the node is out already. */
    private boolean takeOut(int node, Outage outage, long seconds) {
        if (outages.putIfAbsent(node, outage) != null) {
            return false;
        }
        simulation.setInService(node, false);
        desk.replace(node);
        agenda.add(simulation.now() + seconds, Event.REPAIR, node);
        return true;
    }

    private List<DemoJob> jobsOn(int node) {
        List<DemoJob> jobs = roster.all();
        jobs.removeIf(job -> !job.run().has(node));
        return jobs;
    }
}
