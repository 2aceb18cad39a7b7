package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.simulator.SimulatedJob.Phase;
import org.jspecify.annotations.Nullable;

/** Schedules the queues that compete for one set of nodes: in priority order, with one reservation and backfill. */
final class Pool {
    final Nodes nodes;

    private final Machine machine;
    private final Backfill backfill;
    private final SortedJobs finishes;
    private final SortedJobs waiting = new SortedJobs();
    private final SortedJobs running = new SortedJobs();
    private final List<SimulatedJob> candidates = new ArrayList<>();
    /** Those that this pass has put off until all others have had their turn. */
    private final List<SimulatedJob> deferred = new ArrayList<>();

    private final Room scratch;
    private final int installedCores;
    /** By queue. */
    private final long[] wantedCores;

    Zoning zoning = Zoning.OPEN;
    /** Time alone lets no job start, so a pass is needed only after a change. */
    private boolean changed;

    /** @param finishes every pool's running jobs, by the time at which they will end */
    Pool(Machine machine, BitSet members, BitSet closed, Backfill backfill, SortedJobs finishes) {
        this.machine = machine;
        this.backfill = backfill;
        this.finishes = finishes;
        nodes = new Nodes(machine, members, closed);
        scratch = new Room(machine);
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

    /** Files the job under its phase. Nothing of it may change until it has {@linkplain #leave left}. */
    void enter(SimulatedJob job) {
        switch (job.phase) {
            case WAITING -> waiting.add(job.rank, job);
            case RUNNING -> {
                nodes.take(job);
                running.add(job.deadline(), job);
                finishes.add(job.finish(), job);
            }
            case SUSPENDED -> nodes.take(job);
            case HELD, ENDED -> {
                return;
            }
        }
        wantedCores[job.spec.queue()] += job.cores;
    }

    void leave(SimulatedJob job) {
        switch (job.phase) {
            case WAITING -> waiting.remove(job.rank, job);
            case RUNNING -> {
                nodes.give(job);
                running.remove(job.deadline(), job);
                finishes.remove(job.finish(), job);
            }
            case SUSPENDED -> nodes.give(job);
            case HELD, ENDED -> {
                return;
            }
        }
        wantedCores[job.spec.queue()] -= job.cores;
    }

    void schedule(long now) {
        if (!changed) {
            return;
        }
        changed = false;
        deferred.clear();
        int at = 0;
        JobSpec hopeless = null;
        BitSet hopelessWithout = new BitSet();
        while (at < waiting.size()) {
            SimulatedJob first = waiting.get(at);
            if (!zoning.admits(first) || putsOff(first)) {
                at++;
                continue;
            }
            BitSet barred = barred(first, now);
            if (hopeless != null && asksNoLess(first.spec, hopeless) && barred.equals(hopelessWithout)) {
                at++;
                continue;
            }
            if (first.cores <= nodes.vacantCores() && start(first, barred, null, now)) {
                continue;
            }
            if (!anyFits(++at) && !anyDeferredFits()) {
                return;
            }
            if (!zoning.reserves(first)) {
                continue;
            }
            Reservation reservation = reserve(first, now);
            // A job that can be promised nothing must not hold up the others.
            if (reservation != null) {
                findCandidates(at);
                backfill.arrange(candidates);
                fill(candidates, reservation, now);
                fill(deferred, reservation, now);
                return;
            }
            hopeless = first.spec;
            hopelessWithout = barred;
        }
        fill(deferred, null, now);
    }

    /** The job that holds the reservation, and the time that it is promised. */
    Optional<Map.Entry<SimulatedJob, Long>> promise(long now) {
        for (int at = 0; at < waiting.size(); at++) {
            SimulatedJob job = waiting.get(at);
            Reservation reservation =
                    zoning.admits(job) && !zoning.defers(job) && zoning.reserves(job) ? reserve(job, now) : null;
            if (reservation != null) {
                return Optional.of(Map.entry(job, reservation.time()));
            }
        }
        return Optional.empty();
    }

    /** It counts only on nodes that the job may have both now and at the promised time. */
    private @Nullable Reservation reserve(SimulatedJob job, long now) {
        BitSet barred = barred(job, now);
        while (barred.isEmpty() || machine.canRun(job.spec, barred)) {
            Reservation reservation = new Reservation(job.spec, barred, nodes, running, scratch);
            if (reservation.time() == Simulation.NEVER) {
                break;
            }
            BitSet more = (BitSet) barred(job, reservation.time()).clone();
            more.or(barred);
            if (more.equals(barred)) {
                return reservation;
            }
            barred = more;
        }
        return null;
    }

    private BitSet barred(SimulatedJob job, long start) {
        return zoning.barred(job, start, start + job.spec.limit());
    }

    private boolean anyFits(int from) {
        int vacantCores = nodes.vacantCores();
        for (int at = from; vacantCores > 0 && at < waiting.size(); at++) {
            if (waiting.get(at).cores <= vacantCores) {
                return true;
            }
        }
        return false;
    }

    private void findCandidates(int from) {
        candidates.clear();
        int vacantCores = nodes.vacantCores();
        for (int at = from; vacantCores > 0 && at < waiting.size(); at++) {
            if (waiting.get(at).cores <= vacantCores) {
                candidates.add(waiting.get(at));
            }
        }
    }

    private boolean putsOff(SimulatedJob job) {
        return zoning.defers(job) && deferred.add(job);
    }

    private boolean anyDeferredFits() {
        for (SimulatedJob job : deferred) {
            if (job.cores <= nodes.vacantCores()) {
                return true;
            }
        }
        return false;
    }

    /** Starts those of the jobs that fit, and cannot delay the one that holds the reservation. */
    private void fill(List<SimulatedJob> jobs, @Nullable Reservation reservation, long now) {
        JobSpec refused = null;
        BitSet refusedWithout = new BitSet();
        for (SimulatedJob job : jobs) {
            boolean noLess = refused != null && asksNoLess(job.spec, refused);
            if (job.cores > nodes.vacantCores()
                    || (noLess && refusedWithout.isEmpty())
                    || !zoning.admits(job)
                    || (reservation != null && !zoning.backfills(job))
                    || (jobs == candidates && putsOff(job))) {
                continue;
            }
            BitSet barred = barred(job, now);
            if (noLess && barred.equals(refusedWithout)) {
                continue;
            }
            if (start(
                    job,
                    barred,
                    reservation != null && job.spec.limit() > reservation.time() - now ? reservation : null,
                    now)) {
                job.backfilled = reservation != null;
            } else {
                refused = job.spec;
                refusedWithout = barred;
            }
        }
    }

    /** Spares the search for each task of an array, once one has been refused. */
    private static boolean asksNoLess(JobSpec job, JobSpec other) {
        return job.queue() == other.queue()
                && job.nodes() >= other.nodes()
                && job.limit() >= other.limit()
                && job.perNode().covers(other.perNode());
    }

    private boolean start(SimulatedJob job, BitSet barred, @Nullable Reservation respected, long now) {
        int[] found = nodes.find(job.spec, barred, respected);
        if (found == null) {
            return false;
        }
        if (respected != null) {
            respected.concede(found, job.spec.perNode());
        }
        leave(job);
        job.phase = Phase.RUNNING;
        job.nodes = found;
        job.start = now;
        job.resumed = now;
        job.spec = job.spec.withDuration(zoning.starts(job));
        enter(job);
        return true;
    }
}
