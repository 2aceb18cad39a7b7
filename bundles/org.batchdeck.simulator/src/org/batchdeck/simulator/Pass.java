package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Goes through a pool's waiting jobs: in priority order until the reservations are given out, and then by backfill. */
final class Pass {
    /** Before this, jobs start only in priority order. */
    long nextBackfill = Long.MIN_VALUE;

    private final Pool pool;
    private final SortedJobs waiting;
    private final Promises promises;
    private final Refusals refusals;
    private final Rulebook rules;
    private final ToDoubleFunction<SimulatedJob> size;
    private final List<SimulatedJob> candidates = new ArrayList<>();
    /** Those that this pass has put off until all others have had their turn. */
    private final List<SimulatedJob> deferred = new ArrayList<>();

    private final BitSet none = new BitSet();
    /** Without backfill: the nodes of the queues in which a job has to wait. */
    private BitSet shut = none;

    /** The job that backfill last found no room for, and the nodes that it was barred from. */
    private @Nullable SimulatedJob refused;

    private BitSet refusedWithout = none;

    private Zoning zoning = Zoning.OPEN;
    private long now;
    private boolean backfills;
    /** Whether a job that starts now overtakes one that has to wait. */
    private boolean overtakes;
    /** Backfill looks at none of the waiting jobs from this one on. */
    private int end;
    /** No job before this one can start in this pass. */
    private int hope;

    Pass(Pool pool, Promises promises, Rulebook rules) {
        this.pool = pool;
        this.promises = promises;
        this.rules = rules;
        waiting = pool.waiting;
        refusals = new Refusals(pool, promises, rules.sharing());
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
        hope = 0;
        promises.open(now);
        end = waiting.size();
        refusals.forget();
        int at = inOrder();
        if (at >= 0) {
            if (overtakes) {
                backfill(at);
            }
            fill(deferred);
        }
        promises.close();
        // As in Slurm, a run that starts nothing takes its turn all the same, and any change calls for the next.
        if (backfills && rules.filling().hasClock()) {
            nextBackfill = now + rules.filling().interval();
        } else if (rules.filling().hasClock() && waiting.size() > 0) {
            pool.lookAgainAt(nextBackfill);
        }
    }

    /** Where backfill goes on; -1 if nothing more can start. */
    private int inOrder() {
        int at = 0;
        int reserved = 0;
        SimulatedJob hopeless = null;
        BitSet hopelessWithout = none;
        while (at < end && !(overtakes && reserved >= rules.reserving().depth())) {
            SimulatedJob job = waiting.get(at++);
            if (job.slot != null) {
                reserved++;
                passOver(job, at - 1);
                continue;
            }
            if (!zoning.admits(job) || putsOff(job)) {
                continue;
            }
            BitSet barred = barred(job);
            if (hopeless != null && asksNoLess(job, hopeless) && barred.equals(hopelessWithout)) {
                continue;
            }
            if ((!overtakes || zoning.backfills(job)) && !refusals.ruleOut(job) && start(job, barred)) {
                at--;
                hope--;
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
                passOver(job, at - 1);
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

    private void passOver(SimulatedJob job, int at) {
        if (!backfills) {
            shut = NodeSets.union(shut, pool.nodes.of(job.spec.queue()));
        } else if (!overtakes) {
            overtakes = true;
            int left = rules.filling().depth();
            if (left < end - at) {
                for (end = at; left > 0 && end < waiting.size(); end++) {
                    left -= zoning.admits(waiting.get(end)) ? 1 : 0;
                }
            }
        }
    }

    /** Spares the reservations that nobody would run into. */
    private boolean anyFits(int from) {
        int vacantCores = pool.nodes.vacantCores();
        boolean exactly = backfills && rules.reserving().depth() > 1;
        for (hope = Math.max(hope, from); vacantCores > 0 && hope < end; hope++) {
            SimulatedJob job = waiting.get(hope);
            if (job.cores <= vacantCores && (!exactly || hasRoom(job))) {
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

    private boolean hasRoom(SimulatedJob job) {
        if (refusals.ruleOut(job) || !zoning.admits(job)) {
            return false;
        }
        if (promises.findAnywhere(job, barred(job)) == null) {
            refusals.note(job);
            return false;
        }
        return true;
    }

    private void backfill(int from) {
        candidates.clear();
        boolean inOrder = rules.filling().order() == Backfill.FIRST_FIT;
        refused = null;
        for (int at = nextCandidate(from); at < end; at = nextCandidate(at + 1)) {
            if (!inOrder) {
                candidates.add(waiting.get(at));
            } else if (fill(waiting.get(at), true)) {
                at--;
            }
        }
        rules.filling().order().arrange(candidates, size, this::couldStart, pool.nodes.vacantCores());
        fill(candidates);
    }

    /** Most of the time with a long queue goes here. */
    private int nextCandidate(int from) {
        int vacantCores = pool.nodes.vacantCores();
        for (int at = from; vacantCores > 0 && at < end; at++) {
            SimulatedJob job = waiting.get(at);
            if (!refusals.ruleOut(job) && job.slot == null) {
                if (job.cores <= vacantCores) {
                    return at;
                }
                refusals.note(job);
            }
        }
        return end;
    }

    private boolean couldStart(SimulatedJob job) {
        return zoning.admits(job) && zoning.backfills(job) && !putsOff(job) && promises.find(job, barred(job)) != null;
    }

    private boolean putsOff(SimulatedJob job) {
        return zoning.defers(job) && deferred.add(job);
    }

    private void fill(List<SimulatedJob> jobs) {
        refused = null;
        for (SimulatedJob job : jobs) {
            if (job.cores <= pool.nodes.vacantCores() && !refusals.ruleOut(job)) {
                fill(job, jobs == candidates);
            }
        }
    }

    /** Starts the job if it fits, and cannot delay one that holds a reservation. */
    private boolean fill(SimulatedJob job, boolean mayPutOff) {
        if (!zoning.admits(job) || (overtakes && !zoning.backfills(job)) || (mayPutOff && putsOff(job))) {
            return false;
        }
        BitSet barred = barred(job);
        if (refused != null
                && asksNoLess(job, refused)
                && barred.equals(refusedWithout)
                && !(barred.isEmpty() && refusals.areKept())) {
            return false;
        }
        if (start(job, barred)) {
            return true;
        }
        refusals.note(job);
        refused = job;
        refusedWithout = barred;
        return false;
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
        end--;
        job.backfilled = overtakes;
        if (overtakes && pool.scheduler.priority.countsBypasses()) {
            for (int at = waiting.countBefore(job.rank, job) - 1; at >= 0; at--) {
                waiting.get(at).bypassed++;
            }
        }
        return true;
    }
}
