package org.batchdeck.simulator;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.batchdeck.simulator.Sanction.Action;
import org.batchdeck.simulator.Sanction.Cause;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.jspecify.annotations.Nullable;

/** What the pools of a simulation share, and the one place where a job goes from one phase to another. */
final class Scheduler {
    /** What the scenario has yet to hear. */
    record Notice(SimulatedJob job, Sanction sanction) {}

    final BitSet closed = new BitSet();
    /** Every pool's running jobs, by the time at which they will end. */
    final SortedJobs finishes = new SortedJobs();

    final Queue<Notice> notices = new ArrayDeque<>();
    Machine machine;
    Rulebook rules;
    Priority priority;
    Zoning zoning = Zoning.OPEN;
    long now;
    /** Of each queue: its nodes, and those that its jobs were on when the machine last changed. */
    BitSet[] reach;

    Pool[] pools = {};
    /** The ranks are fresh until then. */
    long renewal = Long.MIN_VALUE;

    private Pool[] poolOfQueue = {};
    private double[] slowestOfQueue = {};
    private boolean evenSpeed;

    Scheduler(Machine machine, Rulebook rules, Priority priority, long now) {
        this.machine = machine;
        this.rules = rules;
        this.priority = priority;
        this.now = now;
        reach = machine.nodesOfQueues();
        formPools();
    }

    Pool pool(int queue) {
        return poolOfQueue[queue];
    }

    List<SimulatedJob> jobs() {
        return Arrays.stream(pools)
                .flatMap(Pool::jobs)
                .sorted(Comparator.comparingLong(SimulatedJob::id))
                .toList();
    }

    /** Files every job anew, after a change of what the pools are made from. */
    void reform(Runnable change) {
        List<SimulatedJob> jobs = jobs();
        jobs.forEach(this::leave);
        change.run();
        formPools();
        for (SimulatedJob job : jobs) {
            job.slot = rules.reserving().tenure() == Rulebook.Tenure.HIGHEST ? job.slot : null;
            enter(job);
        }
        markAllChanged();
    }

    /** Empty ones. */
    void formPools() {
        Map<BitSet, Pool> byNodes = new LinkedHashMap<>();
        poolOfQueue = new Pool[reach.length];
        slowestOfQueue = new double[reach.length];
        for (int queue = 0; queue < reach.length; queue++) {
            poolOfQueue[queue] =
                    byNodes.computeIfAbsent(NodeSets.joined(reach[queue], reach), members -> new Pool(this, members));
            slowestOfQueue[queue] = machine.slowest(reach[queue].stream());
        }
        pools = byNodes.values().toArray(new Pool[0]);
        evenSpeed = machine.speeds().stream().allMatch(speed -> speed == 1);
    }

    void markAllChanged() {
        for (Pool pool : pools) {
            pool.markChanged();
        }
    }

    /** When it next has something to do by itself. */
    long due() {
        long due = finishes.key(0);
        // Ranks that drift are no reason to go on for ever.
        boolean drifts = due != Simulation.NEVER && priority.period() > 0;
        for (Pool pool : pools) {
            due = Math.min(due, pool.due(now));
            if (drifts && pool.waiting.size() > 1) {
                due = Math.min(due, renewal);
            }
        }
        return due;
    }

    void turn() {
        long period = priority.period();
        if (period > 0 && renewal <= now && anyWaits()) {
            renewal = (Math.floorDiv(now, period) + 1) * period;
            priority.renew(now);
            for (Pool pool : pools) {
                if (pool.waiting.rerank(priority, now)) {
                    pool.markChanged();
                }
            }
        }
        for (Pool pool : pools) {
            pool.turn(now);
        }
    }

    void change(SimulatedJob job, Phase next) {
        pause(job);
        job.phase = next;
        job.yielding = false;
        job.forgetPromise();
        switch (next) {
            case HELD, WAITING -> {
                job.eligible = next == Phase.HELD ? Simulation.NEVER : now;
                job.age.reset();
            }
            case ENDED -> job.end = now;
            case RUNNING, SUSPENDED -> {}
        }
        enter(job);
        pool(job.spec.queue()).markChanged();
    }

    void start(SimulatedJob job, int[] nodes) {
        leave(job);
        Arrays.sort(nodes);
        job.phase = Phase.RUNNING;
        job.nodes = nodes;
        job.start = now;
        job.resumed = now;
        job.forgetPromise();
        job.career.starts++;
        job.speed = evenSpeed ? 1 : machine.slowest(Arrays.stream(nodes));
        job.pace = rules.jobs().scalesBySpeed() ? job.speed : 1;
        job.overrun = rules.jobs().overrun();
        job.spec = job.spec.withDuration(zoning.starts(job));
        enter(job);
    }

    /** Does to a running job what a policy asks for, as far as the job's limits allow. */
    void sanction(SimulatedJob job, Action asked, Cause cause) {
        Action action =
                asked == Action.REQUEUE && (job.career.starts >= rules.jobs().starts() || !zoning.restarts(job))
                        ? Action.CANCEL
                        : asked;
        Sanction sanction = new Sanction(action, cause);
        switch (action) {
            case NOTIFY -> {}
            case SUSPEND -> {
                pause(job);
                job.phase = Phase.SUSPENDED;
                job.yielding = true;
                job.notBefore =
                        cause == Cause.PREEMPTION ? now : now + rules.jobs().deferTime();
                enter(job);
                pool(job.spec.queue()).lookAgainAt(Math.max(now + 1, job.notBefore));
                pool(job.spec.queue()).markChanged();
            }
            case REQUEUE, CANCEL -> {
                job.endedBy = sanction;
                change(job, Phase.ENDED);
            }
        }
        notices.add(new Notice(job, sanction));
    }

    /** Changes something that a job is filed under. */
    void refile(SimulatedJob job, Runnable change) {
        pool(job.spec.queue()).markChanged();
        leave(job);
        change.run();
        enter(job);
        pool(job.spec.queue()).markChanged();
    }

    /** Takes the job out, and stops its clock. */
    void pause(SimulatedJob job) {
        if (job.phase == Phase.RUNNING) {
            zoning.ran(job);
        }
        leave(job);
        job.ran = job.runSeconds(now);
        job.resumed = now;
    }

    /** Ranks and files a job. */
    void enter(SimulatedJob job) {
        prepare(job);
        if (job.phase == Phase.WAITING) {
            boolean blocked = rules.jobs().accrual() == JobRules.Accrual.WITHIN_LIMITS && job.isAside();
            job.age.stand(blocked, now);
            job.rank = priority.rank(job, now);
        }
        file(job);
    }

    /** Files a job that has been read. */
    void restore(SimulatedJob job) {
        prepare(job);
        file(job);
    }

    /** The word for the rule that keeps a waiting job from ever starting; else null. */
    @Nullable
    String objection(SimulatedJob job) {
        return job.spec != job.asked && !machine.canRun(job.spec)
                ? "SingleTask"
                : rules.jobs().objection(job.spec);
    }

    private void file(SimulatedJob job) {
        pool(job.spec.queue()).enter(job);

        if (job.phase == Phase.RUNNING) {
            priority.runs(job, now);
        }
    }

    private void leave(SimulatedJob job) {
        if (job.phase == Phase.RUNNING) {
            priority.stops(job, now);
        }

        pool(job.spec.queue()).leave(job);
    }

    /** Works out what the rules make of the job. */
    private void prepare(SimulatedJob job) {
        if (job.phase == Phase.ENDED) {
            return;
        }
        JobRules limits = rules.jobs();
        job.age.fromSubmit = limits.accrual() == JobRules.Accrual.ALWAYS;
        if (!job.started()) {
            job.spec = rules.sharing().shape(job.asked);
            job.span =
                    SimulatedJob.scaled(job.spec.limit(), limits.scalesBySpeed() ? slowestOfQueue[job.spec.queue()] : 1)
                            + limits.overrun();
            job.asideUntil =
                    objection(job) != null ? Simulation.NEVER : job.notBefore > now ? job.notBefore : Long.MIN_VALUE;
        }
        job.shape = null;
        job.cores = job.spec.cores();
        job.need = Claim.of(job.spec.perNode(), rules.sharing().tenant(job));
        Claim held = rules.busy().held(job.need, job.spec.use());
        job.held = job.yielding ? held.dormant() : held;
    }

    private boolean anyWaits() {
        for (Pool pool : pools) {
            if (pool.waiting.size() > 0) {
                return true;
            }
        }
        return false;
    }
}
