package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.jspecify.annotations.Nullable;

/**
 * A batch scheduler on a machine. At each instant jobs end, then the {@link Scenario} acts, then there is a scheduling
 * pass. Queues that share nodes share their reservations; the others do not wait for each other. The same scenario
 * always gives the same run, in whatever steps it is taken. For one thread.
 */
public final class Simulation {
    /** The time of what has not happened, or will not. */
    public static final long NEVER = Long.MAX_VALUE;

    /** The {@linkplain #hindrance word} for a job that was deferred too often. */
    public static final String DEFER_HOLD = "DeferHold";

    private final Scheduler scheduler;
    private PolicyModel policy;
    private long nextId;

    /**
     * An empty machine with every node in service.
     *
     * @throws Fault when a setting of the policy makes no sense
     */
    public Simulation(Machine machine, PolicyModel policy, Priority priority, long now) {
        this.policy = policy;
        scheduler = new Scheduler(machine, Rulebook.of(policy), priority, now);
    }

    /** Goes on with another machine, whose lists start with the same nodes and queues. Jobs stay on the nodes that they have. */
    public void refit(Machine next) {
        BitSet[] reach = next.nodesOfQueues();
        for (SimulatedJob job : jobs()) {
            Arrays.stream(job.nodes).forEach(reach[job.spec.queue()]::set);
        }
        scheduler.reform(() -> {
            scheduler.machine = next;
            scheduler.reach = reach;
        });
    }

    /**
     * Goes on under another policy. Started jobs keep their nodes and their time. The policy is not part of what is written.
     *
     * @throws Fault when a setting makes no sense; nothing has changed then
     */
    public void adopt(PolicyModel next, Priority order) {
        Rulebook rules = Rulebook.of(next);
        policy = next;
        scheduler.reform(() -> {
            scheduler.rules = rules;
            scheduler.priority = order;
            scheduler.renewal = Long.MIN_VALUE;
        });
    }

    public PolicyModel policy() {
        return policy;
    }

    public long now() {
        return scheduler.now;
    }

    /** Those that have not ended, in the order of submission. */
    public List<SimulatedJob> jobs() {
        return scheduler.jobs();
    }

    /** Runs every instant up to and including this one; with {@link #NEVER}, until nothing more happens. */
    public void runUntil(long time, Scenario scenario) {
        SortedJobs finishes = scheduler.finishes;
        while (true) {
            long next = Math.min(scheduler.due(), scenario.next());
            if (next > time || next == NEVER) {
                break;
            }
            long now = Math.max(now(), next);
            scheduler.now = now;
            while (finishes.key(0) <= now) {
                SimulatedJob job = finishes.get(0);
                stop(job);
                scenario.finished(job);
            }
            if (scenario.next() <= now) {
                scenario.act(this);
            }

            scheduler.turn();
            while (scheduler.notices.poll() instanceof Scheduler.Notice notice) {
                scenario.sanctioned(this, notice.job(), notice.sanction());
            }
        }
        if (time != NEVER) {
            scheduler.now = Math.max(now(), time);
        }
    }

    /** @throws IllegalArgumentException unless the machine {@linkplain Machine#canRun can run} the job */
    public SimulatedJob submit(JobSpec spec) {
        if (!scheduler.machine.canRun(spec)) {
            throw new IllegalArgumentException("The queue has no room for " + spec + ", even when it is empty.");
        }
        return accept(spec);
    }

    /** Takes even a job that has to wait for another machine. */
    public SimulatedJob accept(JobSpec spec) {
        return accept(spec, now(), now());
    }

    /** Takes a job that has been waiting since before the simulation began, with its age. */
    public SimulatedJob accept(JobSpec spec, long submit, long eligible) {
        SimulatedJob job = new SimulatedJob(nextId++, spec, submit);
        job.phase = Phase.WAITING;
        job.eligible = eligible;
        scheduler.enter(job);
        rezone(spec.queue());
        return job;
    }

    /** Starts a waiting job whatever the policy says, on nodes of its queue that have room for it. */
    public void place(SimulatedJob job, int[] nodes) {
        poolOf(job).start(job, nodes.clone());
    }

    /** The next instant at which anything happens; {@link #NEVER} when nothing will. */
    public long next(Scenario scenario) {
        return Math.max(now(), Math.min(scheduler.due(), scenario.next()));
    }

    /** Submits the next attempt of a job that has ended, with the same attachment. See {@link #follow}. */
    public SimulatedJob requeue(SimulatedJob ended) {
        SimulatedJob next = accept(ended.asked);
        if (ended.attachment() instanceof Object record) {
            next.attach(record);
        }
        follow(ended, next);
        return next;
    }

    /** Makes a new job the next attempt of one that has ended. Unless that was preempted, it counts as a failed start. */
    public void follow(SimulatedJob ended, SimulatedJob next) {
        scheduler.refile(next, () -> {
            next.career = ended.career.copy();
            if (ended.started() && (ended.endedBy == null || ended.endedBy.cause() != Sanction.Cause.PREEMPTION)) {
                scheduler.rules.jobs().failed(next, now());
            }
        });
    }

    /** The word for what the policy has against a waiting job: a system limit, or its deferral; else null. */
    public @Nullable String hindrance(SimulatedJob job) {
        if (job.phase != Phase.WAITING || !job.isAside()) {
            return null;
        }
        return scheduler.objection(job) instanceof String word
                ? word
                : job.notBefore == NEVER ? DEFER_HOLD : "Deferred";
    }

    /** Ends the deferral of a job that has not started, and forgets those before. */
    public void pardon(SimulatedJob job) {
        if (!job.started() && job.notBefore > now()) {
            scheduler.refile(job, () -> {
                job.notBefore = now();
                job.career.deferrals = 0;
            });
        }
    }

    public void hold(SimulatedJob job) {
        change(job, job.phase == Phase.WAITING, Phase.HELD);
    }

    public void release(SimulatedJob job) {
        change(job, job.phase == Phase.HELD, Phase.WAITING);
    }

    public void suspend(SimulatedJob job) {
        change(job, job.phase == Phase.RUNNING, Phase.SUSPENDED);
        poolOf(job).disturbed = true;
    }

    /** One that {@linkplain SimulatedJob#yields yields} goes on as soon as its cores are free. */
    public void resume(SimulatedJob job) {
        if (job.yielding) {
            scheduler.refile(job, () -> job.notBefore = now());
        } else {
            change(job, job.phase == Phase.SUSPENDED, Phase.RUNNING);
        }
    }

    /** Ends the job now, whether or not it has started. */
    public void stop(SimulatedJob job) {
        change(job, job.phase != Phase.ENDED, Phase.ENDED);
    }

    /**
     * Gives a job another limit, duration, head start, owner or use, or, until it starts, another queue. It keeps its wait so far.
     *
     * @throws IllegalArgumentException for any other difference, or a queue that cannot run it
     */
    public void alter(SimulatedJob job, JobSpec spec) {
        boolean moves = spec.queue() != job.spec.queue();
        if (spec.nodes() != job.spec.nodes()
                || !spec.perNode().equals(job.spec.perNode())
                || (moves && (job.started() || !scheduler.machine.canRun(spec)))) {
            throw new IllegalArgumentException("Job " + job.id + " cannot become " + spec + ".");
        }
        poolOf(job).disturbed |= job.started() && spec.limit() > job.spec.limit();
        scheduler.refile(job, () -> {
            if (moves) {
                job.forgetPromise();
            }
            job.spec = spec;
            job.asked = spec;
        });
    }

    /** Free nodes that a running job could have as well until its limit; empty if there are too few. No promise is respected. */
    public Optional<int[]> findMore(SimulatedJob job, int count) {
        BitSet barred =
                (BitSet) scheduler.zoning.barred(job, now(), job.deadline()).clone();
        Arrays.stream(job.nodes).forEach(barred::set);
        return Optional.ofNullable(poolOf(job).nodes.find(job, count, barred, null));
    }

    /** Lets a running job go on with these nodes: its own, and any from {@link #findMore}. */
    public void resize(SimulatedJob job, int[] nodes) {
        JobSpec spec = job.spec.withNodes(nodes.length);
        scheduler.pause(job);
        job.spec = spec;
        job.nodes = Arrays.stream(nodes).sorted().toArray();
        scheduler.enter(job);
        rezone(spec.queue());
    }

    /** Before the run begins, or goes on from what was read. */
    public void zone(Zoning rules) {
        scheduler.zoning = rules;
    }

    /** Has the waiting jobs tried again, since the zoning now says something else. */
    public void rezone() {
        scheduler.markAllChanged();
    }

    /** The same, for the jobs of one queue and its competitors. */
    public void rezone(int queue) {
        scheduler.pool(queue).markChanged();
    }

    public boolean inService(int node) {
        return !scheduler.closed.get(node);
    }

    /** A node that is out of service keeps its jobs, and gets no more. */
    public void setInService(int node, boolean inService) {
        scheduler.closed.set(node, !inService);
        for (Pool pool : scheduler.pools) {
            if (pool.nodes.members.get(node)) {
                pool.nodes.recount(node);
                pool.markChanged();
                pool.disturbed |= !inService;
            }
        }
    }

    /** The cores that jobs have or wait for, as a share of those installed, over the queue and its competitors. */
    public double pressure(int queue) {
        return scheduler.pool(queue).pressure();
    }

    /** Those that the queue's own jobs have or wait for. */
    public long wantedCores(int queue) {
        return scheduler.pool(queue).wantedCores(queue);
    }

    /** The jobs that hold a reservation, each with the time by which it starts unless another outranks it. */
    public Map<SimulatedJob, Long> reservations() {
        Map<SimulatedJob, Long> promised = new LinkedHashMap<>();
        for (Pool pool : scheduler.pools) {
            pool.promises.list(now(), promised);
        }
        return promised;
    }

    /** Writes the state between two instants, with the given jobs, which must be all that have not ended. */
    public void write(DataOutput out, List<SimulatedJob> jobs) throws IOException {
        out.writeLong(now());
        out.writeLong(nextId);
        out.writeLong(scheduler.renewal);
        NodeSets.write(out, scheduler.closed);
        for (BitSet nodes : scheduler.reach) {
            NodeSets.write(out, nodes);
        }
        for (Pool pool : scheduler.pools) {
            pool.write(out);
        }
        scheduler.priority.write(out);
        out.writeInt(jobs.size());
        for (SimulatedJob job : jobs) {
            WrittenJob.write(out, job);
        }
    }

    /** Makes a new simulation of the same machine and policy go on where a written one was, and returns its jobs in their order. */
    public List<SimulatedJob> read(DataInput in) throws IOException {
        scheduler.now = in.readLong();
        nextId = in.readLong();
        scheduler.renewal = in.readLong();
        scheduler.closed.or(NodeSets.read(in));
        for (int queue = 0; queue < scheduler.reach.length; queue++) {
            scheduler.reach[queue] = NodeSets.read(in);
        }
        scheduler.formPools();
        for (Pool pool : scheduler.pools) {
            pool.read(in);
        }
        scheduler.priority.read(in);
        List<SimulatedJob> jobs = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            SimulatedJob job = WrittenJob.read(in);
            scheduler.restore(job);
            jobs.add(job);
        }
        return jobs;
    }

    private Pool poolOf(SimulatedJob job) {
        return scheduler.pool(job.spec.queue());
    }

    private void change(SimulatedJob job, boolean allowed, Phase next) {
        if (!allowed) {
            throw new IllegalStateException("Job " + job.id + " cannot go from " + job.phase + " to " + next + ".");
        }
        scheduler.change(job, next);
    }
}
