package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Sanction;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Site;

/** The jobs that have not ended, and the rules between them: dependencies, array limits and requeues. */
final class Roster {
    /** Until a user notices jobs that can never start. */
    private static final long NOTICED_AFTER = 5 * 3600;

    private final Site site;
    private final Simulation simulation;
    private final Agenda agenda;
    private final Map<Long, DemoJob> jobs = new LinkedHashMap<>();
    /** By a submission's first id, its jobs that wait for their siblings, in order. */
    private final Map<Long, Deque<DemoJob>> lines = new HashMap<>();

    private final Gates gates;
    private final Policies policies;
    private final Casualties casualties = new Casualties();
    private final Licences licences = new Licences();
    private Consumer<int[]> vacated = nodes -> {};
    private Runnable afterEnd = () -> {};
    private int linedUp;
    private Ledger ledger = Ledger.NONE;

    Roster(Site site, Simulation simulation, Agenda agenda) {
        this.site = site;
        this.simulation = simulation;
        this.agenda = agenda;
        gates = new Gates(simulation, this, agenda);
        policies = new Policies(site, simulation);
    }

    Gates gates() {
        return gates;
    }

    Policies policies() {
        return policies;
    }

    Licences licences() {
        return licences;
    }

    /** @param work hears of the nodes that a job had, once it has ended or been resized */
    void afterVacating(Consumer<int[]> work) {
        vacated = work;
    }

    /** Those that have started there. */
    List<DemoJob> on(int node) {
        List<DemoJob> there = all();
        there.removeIf(job -> !job.run().has(node));
        return there;
    }

    /** Ends an attempt whose node has failed. */
    void fail(DemoJob job, boolean again) {
        if (again && job.submission().request().isRestartable()) {
            delay(retry(job, JobState.NODE_FAIL), Obstacle.BEGIN_TIME, 120);
        } else {
            end(job, JobState.NODE_FAIL);
            casualties.add(job);
        }
    }

    /** Follows up what the policy has done to a running job. */
    void sanctioned(DemoJob job, Sanction sanction) {
        boolean preempted = sanction.cause() == Sanction.Cause.PREEMPTION;
        switch (sanction.action()) {
            case REQUEUE -> retry(job, preempted ? JobState.PREEMPTED : JobState.REQUEUED);
            case CANCEL ->
                end(
                        job,
                        preempted
                                ? JobState.PREEMPTED
                                : sanction.cause() == Sanction.Cause.MEMORY
                                        ? JobState.OUT_OF_MEMORY
                                        : JobState.CANCELLED);
            case NOTIFY, SUSPEND ->
                job.notice = preempted
                        ? "Suspended for another job"
                        : "Uses more " + Words.id(sanction.cause().name()) + " than it asked for";
        }
    }

    /** Gives a job that a node's failure ended another attempt. */
    void rerun(String id) {
        Casualties.Casualty ended = casualties.take(id, site, simulation.now());
        DemoJob job = queue(ended.submission(), ended.index(), ended.restarts() + 1, ended.spec(), ended.qos());
        job.comment = ended.comment();
    }

    void afterEachEnd(Runnable work) {
        afterEnd = work;
    }

    DemoJob get(SimulatedJob run) {
        return (DemoJob) Objects.requireNonNull(run.attachment());
    }

    void reportTo(Ledger next) {
        ledger = next;
    }

    /** A copy, in the order of submission. */
    List<DemoJob> all() {
        return new ArrayList<>(jobs.values());
    }

    List<SimulatedJob> runs() {
        return jobs.values().stream().map(DemoJob::run).toList();
    }

    /** Empty once the attempt has ended. */
    Optional<DemoJob> find(long runId) {
        return Optional.ofNullable(jobs.get(runId));
    }

    /** How many jobs wait for their siblings. */
    int linedUp() {
        return linedUp;
    }

    DemoJob submit(Submission submission, int index) {
        DemoJob job = queue(submission, index, 0, submission.spec(), submission.qos());
        abandonIfStuck(job);
        if (index >= submission.width()) {
            block(job, submission.isArray() ? Obstacle.ARRAY_LIMIT : Obstacle.DEPENDENCY);
            lineUp(job);
        }
        return job;
    }

    /** Keeps an eligible job from starting for a while. */
    void delay(DemoJob job, Obstacle obstacle, long seconds) {
        block(job, obstacle);
        agenda.add(simulation.now() + seconds, Event.RELEASE, job.run().id());
    }

    /** From now on it has this priority, whatever the policy. */
    void fixPriority(DemoJob job, long priority) {
        job.fixedPriority = priority;
        simulation.alter(job.run(), job.run().spec());
    }

    void release(DemoJob job) {
        job.obstacle = Obstacle.NONE;
        align(job);
    }

    /** Puts a lasting hold on a pending job, or with {@link Obstacle#NONE} lifts it. */
    void hold(DemoJob job, Obstacle hold) {
        job.hold = hold;
        align(job);
    }

    /** Ends a job for good, and lets its siblings go on, or not. */
    void end(DemoJob job, JobState state) {
        close(job, state, false);
        gates.ended(job, state);
        afterEnd.run();
        long firstId = job.submission().firstId();
        Deque<DemoJob> line = lines.get(firstId);
        if (line == null) {
            return;
        }
        linedUp -= line.size();
        if (job.obstacle.isSibling()) {
            line.remove(job);
        } else if (job.submission().isArray() || state == JobState.COMPLETED) {
            release(line.remove());
        } else {
            for (DemoJob stranded : line) {
                stranded.obstacle = Obstacle.BROKEN_DEPENDENCY;
                agenda.add(
                        simulation.now() + NOTICED_AFTER,
                        Event.ABANDON,
                        stranded.run().id());
            }
            line.clear();
        }
        linedUp += line.size();
        if (line.isEmpty()) {
            lines.remove(firstId);
        }
    }

    /** Ends an attempt, and returns the next one, which keeps what was changed. */
    DemoJob requeue(DemoJob job, JobState state) {
        close(job, state, true);
        DemoJob next = attempt(
                job.submission(),
                job.index(),
                job.restarts() + 1,
                job.run().spec().withNodes(job.submission().nodes()),
                job.policy);
        next.qos = job.qos;
        next.comment = job.comment;
        if (job.fixedPriority != null) {
            fixPriority(next, job.fixedPriority);
        }
        return next;
    }

    /** Like an attempt, each size that a job has had is a record of its own, so that its usage is exact. */
    void resize(DemoJob job, int[] nodes) {
        if (job.stretch().since() < simulation.now()) {
            ledger.resized(job, simulation.now());
            job.resized = job.usedBy(simulation.now());
        } else {
            job.resized = job.stretch();
        }
        int[] before = job.run().nodes();
        simulation.resize(job.run(), nodes);
        vacated.accept(before);
    }

    void write(DataOutput out) throws IOException {
        policies.write(out);
        casualties.write(out);
        simulation.write(out, runs());
        Set<Long> written = new HashSet<>();
        for (DemoJob job : jobs.values()) {
            out.writeLong(job.submission().firstId());
            if (written.add(job.submission().firstId())) {
                job.submission().write(out);
            }
            job.write(out);
        }
    }

    void read(DataInput in) throws IOException {
        policies.read(in);
        casualties.read(in, site);
        Map<Long, Submission> submissions = new HashMap<>();
        for (SimulatedJob run : simulation.read(in)) {
            long firstId = in.readLong();
            Submission submission = submissions.get(firstId);
            if (submission == null) {
                submission = Submission.read(in, site, firstId);
                submissions.put(firstId, submission);
            }
            DemoJob job = DemoJob.read(in, site, submission, run, policies);
            policies.enter(job);
            gates.remember(job);
            licences.enter(job);
            jobs.put(run.id(), job);
            if (job.obstacle.isSibling()) {
                lineUp(job);
            }
        }
        policies.settle();
    }

    /** The next attempt inherits what the policy counts: starts, preemptions and failures. */
    private DemoJob retry(DemoJob job, JobState state) {
        DemoJob next = requeue(job, state);
        simulation.follow(job.run(), next.run());
        abandonIfStuck(next);
        return next;
    }

    /** The demo's own users cancel a job that the policy will never start. */
    private void abandonIfStuck(DemoJob job) {
        if (!job.submission().request().isOrdered()
                && simulation.hindrance(job.run()) instanceof String word
                && !word.equals("Deferred")) {
            agenda.add(
                    simulation.now() + NOTICED_AFTER, Event.ABANDON, job.run().id());
        }
    }

    private DemoJob queue(Submission submission, int index, int restarts, JobSpec own, String qos) {
        DemoQueue queue = site.layout().queue(own.queue());
        Policy policy = policies.of(submission.habit().user(), qos, queue);
        DemoJob job = attempt(submission, index, restarts, own, policy);
        job.qos = qos;
        return job;
    }

    private DemoJob attempt(Submission submission, int index, int restarts, JobSpec asked, Policy policy) {
        Fate fate = Fate.draw(site.seed(), submission, index, restarts, asked.limit(), 1);
        JobSpec spec = new JobSpec(
                asked.queue(),
                asked.nodes(),
                asked.perNode(),
                asked.limit(),
                fate.seconds(),
                0,
                policy.owner,
                fate.use(),
                1);
        DemoJob job = new DemoJob(site, submission, index, restarts, fate, simulation.accept(spec), policy);
        policies.enter(job);
        jobs.put(job.run().id(), job);
        licences.enter(job);
        return job;
    }

    private void block(DemoJob job, Obstacle obstacle) {
        job.obstacle = obstacle;
        align(job);
    }

    /** The scheduler may start a job exactly when nothing is in its way. */
    void align(DemoJob job) {
        boolean free = job.obstacle() == Obstacle.NONE;
        if (free && job.run().phase() == Phase.HELD) {
            simulation.release(job.run());
        } else if (!free && job.run().phase() == Phase.WAITING) {
            simulation.hold(job.run());
        }
    }

    private void lineUp(DemoJob job) {
        lines.computeIfAbsent(job.submission().firstId(), id -> new ArrayDeque<>())
                .add(job);
        linedUp++;
    }

    private void close(DemoJob job, JobState state, boolean requeued) {
        if (job.run().phase() != Phase.ENDED) {
            simulation.stop(job.run());
        }
        jobs.remove(job.run().id());
        policies.leave(job);
        if (licences.leave(job)) {
            simulation.rezone();
        }
        vacated.accept(job.run().nodes());
        ledger.ended(job, state, requeued);
    }
}
