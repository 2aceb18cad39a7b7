package org.batchdeck.simulator.internal.life;

import static org.batchdeck.simulator.internal.life.Rules.require;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Site;
import org.batchdeck.simulator.internal.site.Terms;

/** Carries out orders on jobs. What cannot be done to one job leaves that job as it was, and does not stop the others. */
final class Controls {
    private static final List<String> SIGNALS =
            List.of("ABRT", "ALRM", "CONT", "HUP", "INT", "KILL", "QUIT", "STOP", "TERM", "URG", "USR1", "USR2");
    private static final long REQUEUE_DELAY = 120;
    /** No weights lift a job above this, so waiting does not get one past those that were put first. */
    private static final long FRONT = 1_000_000_000;

    private final Site site;
    private final Simulation simulation;
    private final Roster roster;
    private final Agenda agenda;
    private final Bookings bookings;
    private final Ranks ranks;

    Controls(Site site, Simulation simulation, Roster roster, Agenda agenda, Bookings bookings, Ranks ranks) {
        this.ranks = ranks;
        this.bookings = bookings;
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        this.agenda = agenda;
    }

    Order.Answer carryOut(JobVerb verb, Order order) {
        Map<String, DemoJob> jobs = roster.all().stream().collect(Collectors.toMap(DemoJob::id, job -> job));
        long top = jobs.values().stream()
                .filter(job -> !job.run().started())
                .mapToLong(ranks::priority)
                .max()
                .orElse(0);
        String argument = order.argument(verb);
        return order.forEach(id -> {
            DemoJob job = jobs.get(id);
            if (job == null) {
                throw Fault.failed("There is no such job.");
            }
            carryOut(verb, argument, job, top);
        });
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
            case REQUEUE -> {
                require(job.submission().request().isRestartable(), "It was submitted as not restartable.");
                roster.delay(roster.requeue(job, JobState.REQUEUED), Obstacle.BEGIN_TIME, REQUEUE_DELAY);
            }
            case SIGNAL -> signal(job, Rules.exactly("signal", argument, SIGNALS, name -> name));
            case RUN_NEXT -> roster.fixPriority(job, Math.max(top, FRONT) + 1);
            case SET_PRIORITY -> roster.fixPriority(job, number(argument));
            case SET_LIMIT ->
                alter(
                        job,
                        job.queue(),
                        argument.equals(JobVerb.UNLIMITED) ? Long.MAX_VALUE : Math.max(1, number(argument)));
            case SET_QOS -> job.qos = Rules.known(site, Credential.QOS, argument);
            case SET_QUEUE -> alter(job, Rules.queue(site, argument), spec.limit());
            case SET_COMMENT -> job.comment = argument;
            case ADD_NODES -> grow(job, number(argument));
            case RELEASE_NODES -> shrink(job, site.layout().nodes(argument));
        }
    }

    /** The job may have moved on since the order was planned. */
    private static boolean suits(JobVerb verb, Phase phase) {
        return switch (verb) {
            case HOLD, RELEASE, RUN_NEXT, SET_PRIORITY, SET_QOS, SET_QUEUE ->
                phase == Phase.HELD || phase == Phase.WAITING;
            case SUSPEND, SIGNAL, ADD_NODES, RELEASE_NODES -> phase == Phase.RUNNING;
            case RESUME -> phase == Phase.SUSPENDED;
            case REQUEUE -> phase == Phase.RUNNING || phase == Phase.SUSPENDED;
            case CANCEL, SET_LIMIT, SET_COMMENT -> true;
        };
    }

    private void release(DemoJob job) {
        require(job.obstacle() != Obstacle.BROKEN_DEPENDENCY, "Its dependency can never be met.");
        roster.hold(job, Obstacle.NONE);
        simulation.pardon(job.run());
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

    private void grow(DemoJob job, long count) {
        require(count > 0, "The number of nodes to add must be 1 or more.");
        int[] more = simulation
                .findMore(job.run(), (int) Math.min(count, site.layout().hosts().size()))
                .orElseThrow(() -> Fault.failed("Queue " + job.queue().word() + " does not have "
                        + Words.count(count, "more node") + " free for it now."));
        roster.resize(
                job,
                IntStream.concat(Arrays.stream(job.run().nodes()), Arrays.stream(more))
                        .toArray());
    }

    private void shrink(DemoJob job, BitSet released) {
        String foreign = site.layout()
                .hostList(released.stream().filter(node -> !job.run().has(node)));
        require(foreign.isEmpty(), "It does not run on " + foreign + ".");
        int master = job.stretch().master();
        require(
                !released.get(master),
                "It must keep " + site.layout().hosts().get(master).name() + ", which runs its script.");
        roster.resize(
                job,
                Arrays.stream(job.run().nodes())
                        .filter(node -> !released.get(node))
                        .toArray());
    }

    private void alter(DemoJob job, DemoQueue queue, long limit) {
        JobSpec old = job.run().spec();
        Terms terms = site.layout().terms(queue);
        boolean moves = queue.index() != old.queue();
        if (moves) {
            Rules.requireAccepting(site, queue);
        }
        if (moves || limit != old.limit()) {
            Rules.requireLimit("Queue " + queue.word(), terms.limit(), limit);
        }
        long now = simulation.now();
        bookings.inTheWay(job, now + limit - job.run().runSeconds(now)).ifPresent(booking -> {
            throw Fault.failed("It would run into reservation " + booking.name() + ".");
        });
        Fate fate = job.fateWithin(limit);

        JobSpec spec = old.withQueue(queue.index()).withLimit(limit).withDuration(fate.seconds());
        require(
                !moves
                        || site.layout()
                                .machine()
                                .canRun(
                                        spec,
                                        site.layout()
                                                .unsuitable(job.submission()
                                                        .request()
                                                        .settings())),
                "Queue " + queue.word() + " lacks the nodes that it needs.");
        job.fate = fate;
        simulation.alter(job.run(), spec);
    }

    static long number(String text) {
        require(text.matches("-?\\d{1,15}"), Words.quote(text) + " is not a whole number of up to 15 digits.");
        return Long.parseLong(text);
    }
}
