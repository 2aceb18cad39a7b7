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
import java.util.stream.IntStream;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.simulator.SimulatedJob.Phase;

/**
 * A batch scheduler on a machine. At each instant jobs end, then the {@link Scenario} acts, then there is one scheduling
 * pass. Queues that share nodes share one reservation; the others do not wait for each other. The same scenario always
 * gives the same run, in whatever steps it is taken. For one thread.
 */
public final class Simulation {
    /** The time of what has not happened, or will not. */
    public static final long NEVER = Long.MAX_VALUE;

    private Priority priority;
    private Backfill backfill;
    private final BitSet closed = new BitSet();
    private Machine machine;
    private SortedJobs finishes;
    /** Of each queue: its nodes, and those that its jobs were on when the machine last changed. */
    private BitSet[] reach;

    private Pool[] pools;
    private Pool[] poolOfQueue;
    private long now;
    private long nextId;
    private Zoning zoning = Zoning.OPEN;

    /** An empty machine with every node in service. */
    public Simulation(Machine machine, PolicyModel policy, Priority priority, long now) {
        this.machine = machine;
        this.priority = priority;
        backfill = policy.text(BackfillSettings.BACKFILL).equals("shortest-first")
                ? Backfill.SHORTEST_FIRST
                : Backfill.FIRST_FIT;
        this.now = now;
        reach = nodesOfQueues(machine);
        formPools();
    }

    /**
     * Goes on with another machine, whose lists start with the same nodes and queues. Jobs stay on the nodes that they have.
     *
     * @param jobs all that have not ended
     */
    public void refit(Machine next, List<SimulatedJob> jobs) {
        machine = next;
        reach = nodesOfQueues(next);
        jobs.forEach(job -> Arrays.stream(job.nodes).forEach(reach[job.spec.queue()]::set));
        formPools();
        jobs.forEach(job -> poolOfQueue[job.spec.queue()].enter(job));
        rezone();
    }

    /** Goes on under another policy. Running jobs stay as they are. The policy is not part of what is written. */
    public void adopt(PolicyModel policy, Priority order) {
        backfill = policy.text(BackfillSettings.BACKFILL).equals("shortest-first")
                ? Backfill.SHORTEST_FIRST
                : Backfill.FIRST_FIT;
        priority = order;
    }

    /** Submits the next attempt of a job that has ended. */
    public SimulatedJob requeue(SimulatedJob ended) {
        return accept(ended.spec);
    }

    public long now() {
        return now;
    }

    /** Runs every instant up to and including this one; with {@link #NEVER}, until nothing more happens. */
    public void runUntil(long time, Scenario scenario) {
        while (true) {
            long next = Math.min(finishes.key(0), scenario.next());
            if (next > time || next == NEVER) {
                break;
            }
            now = Math.max(now, next);
            while (finishes.key(0) <= now) {
                SimulatedJob job = finishes.get(0);
                stop(job);
                scenario.finished(job);
            }
            if (scenario.next() <= now) {
                scenario.act(this);
            }
            for (Pool pool : pools) {
                pool.schedule(now);
            }
        }
        if (time != NEVER) {
            now = Math.max(now, time);
        }
    }

    /** @throws IllegalArgumentException unless the machine {@linkplain Machine#canRun can run} the job */
    public SimulatedJob submit(JobSpec spec) {
        if (!machine.canRun(spec)) {
            throw new IllegalArgumentException("The queue has no room for " + spec + ", even when it is empty.");
        }
        return accept(spec);
    }

    /** Takes even a job that has to wait for another machine. */
    public SimulatedJob accept(JobSpec spec) {
        SimulatedJob job = new SimulatedJob(nextId++, spec, now);
        release(job);
        return job;
    }

    public void hold(SimulatedJob job) {
        change(job, job.phase == Phase.WAITING, Phase.HELD);
    }

    public void release(SimulatedJob job) {
        change(job, job.phase == Phase.HELD, Phase.WAITING);
    }

    public void suspend(SimulatedJob job) {
        change(job, job.phase == Phase.RUNNING, Phase.SUSPENDED);
    }

    public void resume(SimulatedJob job) {
        change(job, job.phase == Phase.SUSPENDED, Phase.RUNNING);
    }

    /** Ends the job now, whether or not it has started. */
    public void stop(SimulatedJob job) {
        change(job, job.phase != Phase.ENDED, Phase.ENDED);
    }

    /**
     * Gives a job another limit, duration or head start, or, until it starts, another queue. It keeps its wait so far.
     *
     * @throws IllegalArgumentException for any other difference, or a queue that cannot run it
     */
    public void alter(SimulatedJob job, JobSpec spec) {
        if (spec.nodes() != job.spec.nodes()
                || !spec.perNode().equals(job.spec.perNode())
                || (spec.queue() != job.spec.queue() && (job.started() || !machine.canRun(spec)))) {
            throw new IllegalArgumentException("Job " + job.id + " cannot become " + spec + ".");
        }
        poolOfQueue[job.spec.queue()].leave(job);
        poolOfQueue[job.spec.queue()].markChanged();
        job.spec = spec;
        if (job.phase == Phase.WAITING) {
            job.rank = priority.rank(job, now);
        }
        poolOfQueue[spec.queue()].enter(job);
        poolOfQueue[spec.queue()].markChanged();
    }

    /** Free nodes that a running job could have as well until its limit; empty if there are too few. No promise is respected. */
    public Optional<int[]> findMore(SimulatedJob job, int count) {
        BitSet barred = (BitSet) zoning.barred(job, now, job.deadline()).clone();
        Arrays.stream(job.nodes).forEach(barred::set);
        return Optional.ofNullable(poolOfQueue[job.spec.queue()].nodes.find(job.spec.withNodes(count), barred, null));
    }

    /** Lets a running job go on with these nodes: its own, and any from {@link #findMore}. */
    public void resize(SimulatedJob job, int[] nodes) {
        Pool pool = poolOfQueue[job.spec.queue()];
        JobSpec spec = job.spec.withNodes(nodes.length);
        pause(pool, job);
        job.spec = spec;
        job.cores = spec.cores();
        job.nodes = Arrays.stream(nodes).sorted().toArray();
        pool.enter(job);
        pool.markChanged();
    }

    /** Before the run begins, or goes on from what was read. */
    public void zone(Zoning rules) {
        zoning = rules;
        for (Pool pool : pools) {
            pool.zoning = rules;
        }
    }

    /** Has the waiting jobs tried again, since the zoning now says something else. */
    public void rezone() {
        for (Pool pool : pools) {
            pool.markChanged();
        }
    }

    /** The same, for the jobs of one queue and its competitors. */
    public void rezone(int queue) {
        poolOfQueue[queue].markChanged();
    }

    public boolean inService(int node) {
        return !closed.get(node);
    }

    /** A node that is out of service keeps its jobs, and gets no more. */
    public void setInService(int node, boolean inService) {
        closed.set(node, !inService);
        for (Pool pool : pools) {
            if (pool.nodes.has(node)) {
                pool.nodes.recount(node);
                pool.markChanged();
            }
        }
    }

    /** The cores that jobs have or wait for, as a share of those installed, over the queue and its competitors. */
    public double pressure(int queue) {
        return poolOfQueue[queue].pressure();
    }

    /** Those that the queue's own jobs have or wait for. */
    public long wantedCores(int queue) {
        return poolOfQueue[queue].wantedCores(queue);
    }

    /** The jobs that hold a reservation, each with the time by which it starts unless another outranks it. */
    public Map<SimulatedJob, Long> reservations() {
        Map<SimulatedJob, Long> promised = new LinkedHashMap<>();
        for (Pool pool : pools) {
            pool.promise(now).ifPresent(promise -> promised.put(promise.getKey(), promise.getValue()));
        }
        return promised;
    }

    /** Writes the state between two instants, with the given jobs, which must be all that have not ended. */
    public void write(DataOutput out, List<SimulatedJob> jobs) throws IOException {
        out.writeLong(now);
        out.writeLong(nextId);
        write(out, closed);
        for (BitSet nodes : reach) {
            write(out, nodes);
        }
        out.writeInt(jobs.size());
        for (SimulatedJob job : jobs) {
            job.write(out);
        }
    }

    /** Makes a new simulation of the same machine go on where a written one was, and returns its jobs in their order. */
    public List<SimulatedJob> read(DataInput in) throws IOException {
        now = in.readLong();
        nextId = in.readLong();
        closed.or(readNodes(in));
        for (int queue = 0; queue < reach.length; queue++) {
            reach[queue] = readNodes(in);
        }
        formPools();
        List<SimulatedJob> jobs = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            SimulatedJob job = SimulatedJob.read(in);
            poolOfQueue[job.spec.queue()].enter(job);
            jobs.add(job);
        }
        return jobs;
    }

    private void change(SimulatedJob job, boolean allowed, Phase next) {
        if (!allowed) {
            throw new IllegalStateException("Job " + job.id + " cannot go from " + job.phase + " to " + next + ".");
        }
        Pool pool = poolOfQueue[job.spec.queue()];
        pause(pool, job);
        job.phase = next;
        switch (next) {
            case HELD -> job.eligible = NEVER;
            case WAITING -> {
                job.eligible = now;
                job.rank = priority.rank(job, now);
            }
            case ENDED -> job.end = now;
            case RUNNING, SUSPENDED -> {}
        }
        pool.enter(job);
        pool.markChanged();
    }

    private void pause(Pool pool, SimulatedJob job) {
        if (job.phase == Phase.RUNNING) {
            zoning.ran(job);
        }
        pool.leave(job);
        job.ran = job.runSeconds(now);
        job.resumed = now;
    }

    private static BitSet[] nodesOfQueues(Machine machine) {
        return IntStream.range(0, machine.queues().size())
                .mapToObj(machine::nodesOf)
                .toArray(BitSet[]::new);
    }

    /** Empty ones. */
    private void formPools() {
        SortedJobs empty = new SortedJobs();
        finishes = empty;
        Map<BitSet, Pool> byNodes = new LinkedHashMap<>();
        poolOfQueue = new Pool[reach.length];
        for (int queue = 0; queue < reach.length; queue++) {
            poolOfQueue[queue] = byNodes.computeIfAbsent(
                    joined(reach[queue], reach), members -> new Pool(machine, members, closed, backfill, empty));
            poolOfQueue[queue].zoning = zoning;
        }
        pools = byNodes.values().toArray(new Pool[0]);
    }

    /** A queue's nodes, and those of every queue that competes with it, directly or through others. */
    private static BitSet joined(BitSet own, BitSet[] queues) {
        BitSet pool = (BitSet) own.clone();
        int before;
        do {
            before = pool.cardinality();
            for (BitSet served : queues) {
                if (served.intersects(pool)) {
                    pool.or(served);
                }
            }
        } while (pool.cardinality() > before);
        return pool;
    }

    private static void write(DataOutput out, BitSet nodes) throws IOException {
        byte[] bytes = nodes.toByteArray();
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static BitSet readNodes(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return BitSet.valueOf(bytes);
    }
}
