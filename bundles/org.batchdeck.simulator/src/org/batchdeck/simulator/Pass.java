package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Goes through a pool's waiting jobs: in priority order until the reservations are given out, and then by backfill. */
final class Pass {
    /** Before this, jobs start only in priority order. */
    long nextBackfill = Long.MIN_VALUE;

    private final Pool pool;
    private final SortedJobs waiting;
    private final Promises promises;
    private final Rulebook rules;
    private final ToDoubleFunction<SimulatedJob> size;
    private final List<SimulatedJob> candidates = new ArrayList<>();
    /** Those that this pass has put off until all others have had their turn. */
    private final List<SimulatedJob> deferred = new ArrayList<>();

    private final BitSet none = new BitSet();
    /** Without backfill: the nodes of the queues in which a job has to wait. */
    private BitSet shut = none;

    private Zoning zoning = Zoning.OPEN;
    private long now;
    private boolean backfills;
    /** Whether a job that starts now overtakes one that has to wait. */
    private boolean overtakes;
    /** How many more jobs backfill may look at. */
    private int left;
    /** No job before this one can start in this pass. */
    private int hope;

    Pass(Pool pool, Promises promises, Rulebook rules) {
        this.pool = pool;
        this.promises = promises;
        this.rules = rules;
        waiting = pool.waiting;
        Amounts total = pool.nodes.machine.total();
        size = job -> rules.filling().metric().of(job.spec, total);
    }

    void run(long instant) {
        now = instant;
        zoning = pool.scheduler.zoning;
        deferred.clear();
        shut = none;
        backfills = rules.filling().order() != Backfill.NONE && now >= nextBackfill;
        overtakes = false;
        left = rules.filling().depth();
        hope = 0;
        promises.open(now);
        int at = inOrder();
        if (at >= 0) {
            if (overtakes) {
                backfill(at);
            }
            fill(deferred);
        }
        promises.close();
        if (overtakes && rules.filling().interval() > 0) {
            nextBackfill = now + rules.filling().interval();
        }
    }

    /** Where backfill goes on; -1 if nothing more can start. */
    private int inOrder() {
        int at = 0;
        int reserved = 0;
        SimulatedJob hopeless = null;
        BitSet hopelessWithout = none;
        while (at < waiting.size()
                && left > 0
                && !(overtakes && reserved >= rules.reserving().depth())) {
            SimulatedJob job = waiting.get(at++);
            if (job.slot != null) {
                reserved++;
                passOver(job);
                continue;
            }
            if (!zoning.admits(job) || putsOff(job)) {
                continue;
            }
            BitSet barred = barred(job);
            if (hopeless != null && asksNoLess(job, hopeless) && barred.equals(hopelessWithout)) {
                left -= overtakes ? 1 : 0;
                continue;
            }
            if ((!overtakes || zoning.backfills(job)) && start(job, barred)) {
                at--;
                hope--;
                left -= overtakes ? 1 : 0;
                continue;
            }
            if (!promises.areRemembered() && !anyFits(at)) {
                return -1;
            }
            if (!zoning.reserves(job)) {
                continue;
            }
            boolean reserves = backfills && rules.reserving().depth() > 0;
            long time = reserves ? promises.reserve(job) : promises.canEverStart(job) ? now : Simulation.NEVER;
            // A job that can be promised nothing must not hold up the others.
            if (time != Simulation.NEVER) {
                passOver(job);
            }
            if (promises.isInWindow(time)) {
                reserved++;
            } else {
                hopeless = job;
                hopelessWithout = barred;
            }
            if (!backfills && !pool.nodes.anyVacantOutside(shut)) {
                return -1;
            }
        }
        return at;
    }

    private void passOver(SimulatedJob job) {
        if (backfills) {
            overtakes = true;
            left--;
            return;
        }
        shut = NodeSets.union(shut, pool.nodes.of(job.spec.queue()));
        if (rules.filling().order() != Backfill.NONE) {
            pool.lookAgainAt(nextBackfill);
        }
    }

    /** Spares the reservations that nobody would run into. */
    private boolean anyFits(int from) {
        int vacantCores = pool.nodes.vacantCores();
        boolean exactly = rules.reserving().depth() > 1;
        for (hope = Math.max(hope, from); vacantCores > 0 && hope < waiting.size(); hope++) {
            SimulatedJob job = waiting.get(hope);
            if (job.cores <= vacantCores && (!exactly || promises.findAnywhere(job, none) != null)) {
                return true;
            }
        }
        for (SimulatedJob job : deferred) {
            if (job.cores <= vacantCores) {
                return true;
            }
        }
        return false;
    }

    private void backfill(int from) {
        candidates.clear();
        int vacantCores = pool.nodes.vacantCores();
        boolean counts = left < waiting.size();
        for (int at = from; vacantCores > 0 && left > 0 && at < waiting.size(); at++) {
            SimulatedJob job = waiting.get(at);
            if (counts && zoning.admits(job)) {
                left--;
            }
            if (job.cores <= vacantCores && job.slot == null) {
                candidates.add(job);
            }
        }
        rules.filling().order().arrange(candidates, size, this::couldStart, vacantCores);
        fill(candidates);
    }

    private boolean couldStart(SimulatedJob job) {
        return zoning.admits(job) && zoning.backfills(job) && !putsOff(job) && promises.find(job, barred(job)) != null;
    }

    private boolean putsOff(SimulatedJob job) {
        return zoning.defers(job) && deferred.add(job);
    }

    /** Starts those of the jobs that fit, and cannot delay one that holds a reservation. */
    private void fill(List<SimulatedJob> jobs) {
        SimulatedJob refused = null;
        BitSet refusedWithout = none;
        for (SimulatedJob job : jobs) {
            boolean noLess = refused != null && asksNoLess(job, refused);
            if (job.cores > pool.nodes.vacantCores()
                    || (noLess && refusedWithout.isEmpty())
                    || !zoning.admits(job)
                    || (overtakes && !zoning.backfills(job))
                    || (jobs == candidates && putsOff(job))) {
                continue;
            }
            BitSet barred = barred(job);
            if (!(noLess && barred.equals(refusedWithout)) && !start(job, barred)) {
                refused = job;
                refusedWithout = barred;
            }
        }
    }

    private BitSet barred(SimulatedJob job) {
        return NodeSets.union(pool.barred(job, now), shut);
    }

    /** Spares the search for each task of an array, once one has been refused. */
    private boolean asksNoLess(SimulatedJob job, SimulatedJob other) {
        return job.spec.queue() == other.spec.queue()
                && job.spec.nodes() >= other.spec.nodes()
                && job.span >= other.span
                && job.spec.perNode().covers(other.spec.perNode())
                && (rules.sharing() != Sharing.SINGLE_USER || job.need.tenant() == other.need.tenant())
                && !pool.partitions.confine();
    }

    private boolean start(SimulatedJob job, BitSet barred) {
        if (!promises.start(job, barred)) {
            return false;
        }
        job.backfilled = overtakes;
        if (overtakes && pool.scheduler.priority.countsBypasses()) {
            for (int at = waiting.countBefore(job.rank, job) - 1; at >= 0; at--) {
                waiting.get(at).bypassed++;
            }
        }
        return true;
    }
}
