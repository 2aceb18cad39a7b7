package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Habit;
import org.batchdeck.simulator.internal.site.Program;
import org.batchdeck.simulator.internal.site.Program.Form;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;

/**
 * The users at work. Like real ones they hold back when their queue is crowded, which keeps the machine busy and the
 * backlog bounded however long the demo runs.
 */
final class Submitters {
    /** With this many jobs waiting for their siblings, nobody adds an array. */
    private static final int LINED_UP_AT_MOST = 200;
    /** With fewer than this, arrays are submitted even to a crowded queue, so that it is never bare. */
    private static final int LINED_UP_AT_LEAST = 90;

    private final Site site;
    private final Era era;
    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;
    private final Controllers controllers;
    /** For each queue that the users know: those that compete with it, and all their cores, as the demo began. */
    private final List<Crowd> crowds = new ArrayList<>();

    private long nextId;

    private record Crowd(int[] queues, int cores) {}

    Submitters(Site site, Era era, Simulation simulation, Roster roster, Agenda agenda, Controllers controllers) {
        this.controllers = controllers;
        this.site = site;
        this.era = era;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
        nextId = era.firstJobId();
        Machine machine = site.layout().machine();
        List<BitSet> served = DemoQueue.FIRST.stream()
                .map(queue -> machine.nodesOf(queue.index()))
                .toList();
        for (BitSet own : served) {
            int[] queues = IntStream.range(0, served.size())
                    .filter(other -> served.get(other).intersects(own))
                    .toArray();
            BitSet nodes = new BitSet();
            Arrays.stream(queues).forEach(queue -> nodes.or(served.get(queue)));
            crowds.add(new Crowd(queues, machine.coresOf(nodes)));
        }
    }

    /** Someone thinks of submitting, and perhaps does. */
    void impulse(Dice dice) {
        long now = simulation.now();
        agenda.add(now + 1 + dice.hours(0, 2 * 24 / site.impulsesPerDay()), Event.IMPULSE, 0);
        Habit habit = site.pickHabit(dice);
        if (!dice.chance(presence(habit, now)) || !hasRoom(habit.program(), dice)) {
            return;
        }
        Submission submission = Submission.draw(site.seed(), habit, nextId);
        if (submission.limit() > era.until() - now || roster.licences().deter(submission) || !isAccepted(submission)) {
            return;
        }
        nextId += submission.jobs();
        boolean regretted = dice.chance(0.05);
        long regret = now + dice.whole(20, 2400);
        for (int index = 0; index < submission.jobs(); index++) {
            DemoJob job = roster.submit(submission, index);
            if (regretted) {
                agenda.add(regret, Event.ABANDON, job.run().id());
            } else if (submission.patience() > 0) {
                agenda.add(now + submission.patience(), Event.ABANDON, job.run().id());
            }
            if (submission.jobs() == 1 && submission.queue() != DemoQueue.SHORT) {
                perhapsDelay(job, dice);
            }
        }
    }

    long nextId() {
        return nextId;
    }

    void spendIds(int count) {
        nextId += count;
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(nextId);
    }

    void read(DataInput in) throws IOException {
        nextId = in.readLong();
    }

    private double presence(Habit habit, long now) {
        return habit.program().form() == Form.ROBOT
                ? 1
                : 0.35 + 0.65 * era.bustle(now - habit.user().lateness());
    }

    private boolean hasRoom(Program program, Dice dice) {
        if (program.form() == Form.ARRAY && roster.linedUp() > LINED_UP_AT_MOST) {
            return false;
        }
        double tolerance = program.queue().tolerance(era.bustle(simulation.now())) + dice.between(-0.05, 0.05);
        if (program.form() == Form.ARRAY && roster.linedUp() < LINED_UP_AT_LEAST) {
            tolerance += 0.3;
        }
        Crowd crowd = crowds.get(program.queue().index());
        long wanted = 0;
        for (int queue : crowd.queues()) {
            wanted += simulation.wantedCores(queue);
        }
        return wanted < tolerance * crowd.cores();
    }

    private boolean isAccepted(Submission submission) {
        Terms terms = site.layout().terms(submission.queue());

        return controllers.isUp()
                && roster.policies().of(submission).invites(submission, simulation.now())
                && terms.acceptsJobs()
                && terms.breach(submission.habit().user(), submission.qos(), submission.nodes(), submission.limit())
                        == null
                && site.layout().machine().canRun(submission.spec());
    }

    private void perhapsDelay(DemoJob job, Dice dice) {
        if (dice.chance(0.03)) {
            roster.delay(job, Obstacle.BEGIN_TIME, dice.hours(2, 16));
        } else if (dice.chance(0.015)) {
            roster.delay(job, Obstacle.HELD_BY_USER, dice.hours(2, 36));
        }
    }
}
