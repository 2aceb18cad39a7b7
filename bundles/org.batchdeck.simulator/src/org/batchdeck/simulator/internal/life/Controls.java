package org.batchdeck.simulator.internal.life;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Qos;
import org.batchdeck.simulator.internal.site.Site;

/** Carries out orders. What cannot be done to one job leaves that job as it was, and does not stop the others. */
final class Controls {
    private static final List<String> SIGNALS =
            List.of("ABRT", "ALRM", "CONT", "HUP", "INT", "KILL", "QUIT", "STOP", "TERM", "URG", "USR1", "USR2");
    private static final long REQUEUE_DELAY = 120;

    private final Site site;
    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;

    Controls(Site site, Simulation simulation, Roster roster, Agenda agenda) {
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
    }

    /** @return a line for each job that was refused */
    List<String> carryOut(Order order) {
        Map<String, DemoJob> jobs = roster.all().stream().collect(Collectors.toMap(DemoJob::id, job -> job));
        long top = jobs.values().stream()
                .filter(job -> !job.run().started())
                .mapToLong(job -> job.priority(simulation.now()))
                .max()
                .orElse(0);
        List<String> refusals = new ArrayList<>();
        for (String id : new LinkedHashSet<>(order.ids())) {
            try {
                DemoJob job = jobs.get(id);
                if (job == null) {
                    throw Fault.failed("There is no such job.");
                }
                carryOut(order.verb(), order.argument(), job, top);
            } catch (Fault fault) {
                refusals.add(id + ": " + fault.sentence());
            }
        }
        return refusals;
    }

    private void carryOut(JobVerb verb, String argument, DemoJob job, long top) {
        require(suits(verb, job.run().phase()), "It is " + job.state().word() + ".");
        JobSpec spec = job.run().spec();
        switch (verb) {
            case HOLD ->
                roster.hold(
                        job,
                        argument.equals(Obstacle.HELD_BY_USER.reason())
                                ? Obstacle.HELD_BY_USER
                                : Obstacle.HELD_BY_OPERATOR);
            case RELEASE -> release(job);
            case CANCEL -> roster.end(job, JobState.CANCELLED);
            case SUSPEND -> simulation.suspend(job.run());
            case RESUME -> {
                agenda.drop(Event.RESUME, job.run().id());
                simulation.resume(job.run());
            }
            case REQUEUE -> roster.delay(roster.requeue(job, JobState.REQUEUED), Obstacle.BEGIN_TIME, REQUEUE_DELAY);
            case SIGNAL -> signal(job, exactly("signal", argument, SIGNALS, name -> name));
            case RUN_NEXT -> prioritize(job, top + 1);
            case SET_PRIORITY -> prioritize(job, number(argument));
            case SET_LIMIT ->
                alter(
                        job,
                        job.queue(),
                        argument.equals(JobVerb.UNLIMITED) ? Long.MAX_VALUE : Math.max(1, number(argument)),
                        spec.headStart());
            case SET_QOS -> {
                Qos qos = exactly("QoS", argument, List.of(Qos.values()), Qos::word);
                alter(
                        job,
                        job.queue(),
                        spec.limit(),
                        spec.headStart() - job.qos.headStartSeconds() + qos.headStartSeconds());
                job.qos = qos;
            }
            case SET_QUEUE ->
                alter(
                        job,
                        exactly("queue", argument, List.of(DemoQueue.values()), DemoQueue::word),
                        spec.limit(),
                        spec.headStart());
            case SET_COMMENT -> job.comment = argument;
        }
    }

    /** The job may have moved on since the order was planned. */
    private static boolean suits(JobVerb verb, Phase phase) {
        return switch (verb) {
            case ADD_NODES, RELEASE_NODES -> false;
            case HOLD, RELEASE, RUN_NEXT, SET_PRIORITY, SET_QOS, SET_QUEUE ->
                phase == Phase.HELD || phase == Phase.WAITING;
            case SUSPEND, SIGNAL -> phase == Phase.RUNNING;
            case RESUME -> phase == Phase.SUSPENDED;
            case REQUEUE -> phase == Phase.RUNNING || phase == Phase.SUSPENDED;
            case CANCEL, SET_LIMIT, SET_COMMENT -> true;
        };
    }

    private void release(DemoJob job) {
        require(job.obstacle() != Obstacle.BROKEN_DEPENDENCY, "Its dependency can never be met.");
        roster.hold(job, Obstacle.NONE);
        if (job.obstacle.eligibility() == Eligibility.HELD || job.obstacle == Obstacle.LAUNCH_FAILED) {
            agenda.drop(Event.RELEASE, job.run().id());
            roster.release(job);
        }
    }

    private void signal(DemoJob job, String name) {
        if (name.equals("KILL") || name.equals("TERM")) {
            roster.end(job, JobState.CANCELLED);
        } else if (name.equals("STOP")) {
            simulation.suspend(job.run());
        }
    }

    private void prioritize(DemoJob job, long priority) {
        alter(job, job.queue(), job.run().spec().limit(), job.headStartFor(priority, simulation.now()));
    }

    private void alter(DemoJob job, DemoQueue queue, long limit, long headStart) {
        require(
                limit <= queue.limitSeconds(),
                "Queue " + queue.word() + " allows a time limit of " + Durations.format(queue.limitSeconds())
                        + " at most.");
        JobSpec old = job.run().spec();
        Fate fate = Fate.draw(site.seed(), job.submission(), job.index(), job.restarts(), limit);
        JobSpec spec = new JobSpec(queue.ordinal(), old.nodes(), old.perNode(), limit, fate.seconds(), headStart);
        require(site.machine().canRun(spec), "Queue " + queue.word() + " lacks the nodes that it needs.");
        job.fate = fate;
        simulation.alter(job.run(), spec);
    }

    /** In the very letters that will be read back. */
    private static <T> T exactly(String kind, String wanted, List<T> choices, Function<T, String> word) {
        List<String> words = choices.stream().map(word).toList();
        if (!words.contains(wanted)) {
            throw Fault.unknown(kind, Words.oneLine(wanted), words);
        }
        return choices.get(words.indexOf(wanted));
    }

    private static long number(String text) {
        require(text.matches("-?\\d{1,15}"), Words.quote(text) + " is not a whole number of up to 15 digits.");
        return Long.parseLong(text);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Fault.failed(otherwise);
        }
    }
}
