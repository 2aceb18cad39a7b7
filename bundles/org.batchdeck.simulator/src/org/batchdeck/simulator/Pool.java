package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;
import org.batchdeck.simulator.SimulatedJob.Phase;

/** The queues that compete for one set of nodes: their jobs, each filed under its phase, and when to look at them. */
final class Pool {
    final Scheduler scheduler;
    final Nodes nodes;
    /** By rank. */
    final SortedJobs waiting = new SortedJobs();
    /** By deadline. */
    final SortedJobs running = new SortedJobs();

    final Partitions partitions;
    final Promises promises;
    /** Whether something that the reservations counted on has failed since the last pass. */
    boolean disturbed;

    /** The waiting jobs that the policy leaves out, by the time until which it does. */
    private final SortedJobs aside = new SortedJobs();

    private final SortedJobs yielding = new SortedJobs();
    /** Those that only the scenario moves. */
    private final SortedJobs parked = new SortedJobs();

    private final BitSet none = new BitSet();
    private final Rulebook rules;
    private final Warden warden;
    private final Preemption preemption;
    private final Pass pass;
    private final int installedCores;
    /** By queue. */
    private final long[] wantedCores;
    /** A pass is needed only after a change, or at a time that the last one asked for. */
    private boolean changed;

    private long alarm = Simulation.NEVER;

    Pool(Scheduler scheduler, BitSet members) {
        this.scheduler = scheduler;
        rules = scheduler.rules;
        Machine machine = scheduler.machine;
        nodes = new Nodes(machine, members, scheduler.closed, rules.allocation());
        partitions = new Partitions(rules.partitions(), nodes, running);
        promises = new Promises(this, rules.reserving());
        warden = new Warden(this, rules.violations());
        preemption = new Preemption(this, rules.preemption());
        pass = new Pass(this, promises, rules);
        installedCores = machine.coresOf(members);
        wantedCores = new long[machine.queues().size()];
    }

    double pressure() {
        return (double) Arrays.stream(wantedCores).sum() / installedCores;
    }

    long wantedCores(int queue) {
        return wantedCores[queue];
    }

    void markChanged() {
        changed = true;
    }

    void lookAgainAt(long time) {
        alarm = Math.min(alarm, time);
    }

    Stream<SimulatedJob> jobs() {
        return Stream.of(waiting, running, aside, yielding, parked).flatMap(jobs -> jobs.list().stream());
    }

    /** Files the job under its phase. Nothing of it may change until it has {@linkplain #leave left}. */
    void enter(SimulatedJob job) {
        switch (job.phase) {
            case WAITING -> {
                if (job.isAside()) {
                    aside.add(job.asideUntil, job);
                } else {
                    waiting.add(job.rank, job);
                }
            }
            case RUNNING -> {
                running.add(job.deadline(), job);
                scheduler.finishes.add(job.finish(), job);
                warden.enter(job);
                preemption.enter(job);
            }
            case SUSPENDED, HELD -> (job.yielding ? yielding : parked).add(0, job);
            case ENDED -> {
                return;
            }
        }
        if (job.started()) {
            nodes.take(job);
        }
        wantedCores[job.spec.queue()] += job.phase == Phase.HELD ? 0 : job.cores;
    }

    void leave(SimulatedJob job) {
        switch (job.phase) {
            case WAITING -> {
                if (job.isAside()) {
                    aside.remove(job.asideUntil, job);
                } else {
                    waiting.remove(job.rank, job);
                }
            }
            case RUNNING -> {
                running.remove(job.deadline(), job);
                scheduler.finishes.remove(job.finish(), job);
                warden.leave(job);
                preemption.leave(job);
            }
            case SUSPENDED, HELD -> (job.yielding ? yielding : parked).remove(0, job);
            case ENDED -> {
                return;
            }
        }
        if (job.started()) {
            nodes.give(job);
        }
        wantedCores[job.spec.queue()] -= job.phase == Phase.HELD ? 0 : job.cores;
    }

    /** When it next has something to do by itself. */
    long due(long now) {
        return Math.min(Math.min(aside.key(0), warden.due()), changed ? nextPass(now) : alarm);
    }

    void turn(long now) {
        warden.enforce(now);
        while (aside.key(0) <= now) {
            scheduler.refile(aside.get(0), () -> {});
        }
        changed |= alarm <= now;
        if (!changed || nextPass(now) > now) {
            return;
        }
        alarm = Simulation.NEVER;
        reviewAccrual(now);
        resumeYielding(now);
        preemption.run(now);
        changed = false;
        if (waiting.size() > 0 || rules.filling().hasClock()) {
            pass.run(now);
        }
        disturbed = false;
        reviewAccrual(now);
        warden.relieve(now);
    }

    /** The nodes that a waiting job may not have if it starts then. Those of a job that waits to resume are kept for it. */
    BitSet barred(SimulatedJob job, long start) {
        BitSet barred = scheduler.zoning == Zoning.OPEN ? none : scheduler.zoning.barred(job, start, start + job.span);
        if (yielding.size() == 0) {
            return barred;
        }
        BitSet more = (BitSet) barred.clone();
        for (int at = 0; at < yielding.size(); at++) {
            SimulatedJob other = yielding.get(at);
            if (other.notBefore <= scheduler.now && !preemption.outranks(job, other)) {
                Arrays.stream(other.nodes).forEach(more::set);
            }
        }
        return more;
    }

    void start(SimulatedJob job, int[] found) {
        scheduler.start(job, found);
        partitions.started(job);
    }

    void write(DataOutput out) throws IOException {
        out.writeBoolean(changed);
        out.writeBoolean(disturbed);
        out.writeLong(alarm);
        out.writeLong(pass.nextBackfill);
        out.writeInt(partitions.latest);
    }

    void read(DataInput in) throws IOException {
        changed = in.readBoolean();
        disturbed = in.readBoolean();
        alarm = in.readLong();
        pass.nextBackfill = in.readLong();
        partitions.latest = in.readInt();
    }

    private long nextPass(long now) {
        long next = rules.interval() == 0 ? now : Math.ceilDiv(now, rules.interval()) * rules.interval();
        return rules.filling().hasClock() ? Math.clamp(pass.nextBackfill, now, next) : next;
    }

    private void resumeYielding(long now) {
        for (SimulatedJob job : yielding.list()) {
            if (job.notBefore > now) {
                lookAgainAt(job.notBefore);
                continue;
            }
            int cores = Math.min(
                    job.need.cores(),
                    rules.busy().held(job.need, job.spec.use()).cores());
            if (Arrays.stream(job.nodes)
                    .allMatch(node -> nodes.freeCores(node) >= cores && nodes.free.admits(node, job.need))) {
                scheduler.change(job, Phase.RUNNING);
            }
        }
    }

    private void reviewAccrual(long now) {
        if (rules.jobs().accrual() != JobRules.Accrual.WITHIN_LIMITS) {
            return;
        }
        for (SimulatedJob job : waiting.list()) {
            boolean blocked = !scheduler.zoning.admits(job);
            if (blocked != job.age.stands()) {
                waiting.remove(job.rank, job);
                job.age.stand(blocked, now);
                job.rank = scheduler.priority.rank(job, now);
                waiting.add(job.rank, job);
            }
        }
    }
}
