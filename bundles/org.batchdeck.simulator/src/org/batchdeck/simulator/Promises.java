package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.simulator.Timetable.Slot;
import org.jspecify.annotations.Nullable;

/** Makes a pool's reservations, starts jobs around them, and carries those that are kept from pass to pass. */
final class Promises {
    /** A start that the plan can give. */
    private record Offer(long time, BitSet barred) {}

    private final Pool pool;
    private final Rulebook.Reserving rules;
    private final Plan plan;
    /** The plan, where a job keeps its reservation. */
    private final @Nullable Timetable keeper;

    /** Says whether a job could ever start, which is quicker than to draw a timetable. */
    private final Reservation probe;

    private final Retry retry;
    private final BitSet none = new BitSet();
    private long now;

    Promises(Pool pool, Rulebook.Reserving rules) {
        this.pool = pool;
        this.rules = rules;
        probe = new Reservation(pool.nodes, pool.running);
        Timetable table = rules.namesNodes()
                ? new Timetable(pool.nodes, pool.running, rules, pool.scheduler.rules.sharing())
                : null;
        keeper = rules.tenure() == Rulebook.Tenure.HIGHEST ? table : null;
        plan = table == null ? probe : table;
        retry = new Retry(pool, rules.retry());
    }

    /** Whether reservations matter even in a pass that can start nothing. */
    boolean areRemembered() {
        return keeper != null || retry.applies();
    }

    /** Begins a pass. Each reservation that is kept moves up as far as the others let it, and one that is lost is made anew. */
    void open(long instant) {
        now = instant;
        plan.clear(now);
        if (keeper == null) {
            return;
        }
        List<SimulatedJob> lost = new ArrayList<>();
        List<SimulatedJob> holders = holders();
        for (SimulatedJob job : holders) {
            Slot old = Objects.requireNonNull(job.slot);
            Slot slot = new Slot(Math.max(now, old.time()), old.nodes());
            job.slot = pool.scheduler.zoning.admits(job) && keeper.holds(job, slot, pool.barred(job, slot.time()))
                    ? slot
                    : null;
            if (job.slot == null) {
                lost.add(job);
            } else {
                keeper.book(job, slot);
            }
        }
        for (SimulatedJob job : holders) {
            if (job.slot instanceof Slot slot) {
                keeper.cancel(job, slot);
                improve(job, slot, keeper);
            }
        }
        for (SimulatedJob job : lost) {
            if (pool.scheduler.zoning.admits(job) && !start(job, pool.barred(job, now))) {
                reserve(job);
            }
        }
    }

    void close() {
        retry.review(now);
    }

    /** Starts the job if it fits now and delays no reserved one. */
    boolean start(SimulatedJob job, BitSet barred) {
        int[] found = find(job, barred);
        if (found != null) {
            pool.start(job, found);
            plan.concede(job);
        }
        return found != null;
    }

    int @Nullable [] find(SimulatedJob job, BitSet barred) {
        if (!pool.partitions.confine()) {
            return findAnywhere(job, barred);
        }
        if (findAnywhere(job, barred) != null) {
            for (BitSet option : pool.partitions.options(job, barred, now)) {
                if (findAnywhere(job, option) instanceof int[] found) {
                    return found;
                }
            }
        }
        return null;
    }

    int @Nullable [] findAnywhere(SimulatedJob job, BitSet barred) {
        return job.cores > pool.nodes.vacantCores()
                ? null
                : pool.nodes.find(job, job.spec.nodes(), barred, plan.concerns(job) ? plan : null);
    }

    /** No job of this one's size that is longer could start now, on whatever nodes. */
    long longest(SimulatedJob job) {
        if (pool.nodes.find(job, job.spec.nodes(), none, null) == null) {
            return 0;
        }
        return plan.concerns(job) && findAnywhere(job, none) == null ? plan.longest(job) : Simulation.NEVER;
    }

    /** When the job could start; it gets a reservation if that is within the window. */
    long reserve(SimulatedJob job) {
        Offer offer = offer(job, plan);
        if (isInWindow(offer.time())) {
            if (keeper == null) {
                plan.book(job, offer.barred(), offer.time());
            } else {
                keep(job, keeper.slot(job, offer.barred(), offer.time()), keeper);
            }
        }
        retry.note(job, offer.time());
        return offer.time();
    }

    boolean isInWindow(long time) {
        return time != Simulation.NEVER && time - now <= rules.window();
    }

    boolean canEverStart(SimulatedJob job) {
        probe.clear(now);
        return offer(job, probe).time() != Simulation.NEVER;
    }

    /** Adds the reservations as they stand between two passes. It changes nothing. */
    void list(long instant, Map<SimulatedJob, Long> promised) {
        now = instant;
        plan.clear(now);
        holders()
                .forEach(job ->
                        promised.put(job, Objects.requireNonNull(job.slot).time()));
        Zoning zoning = pool.scheduler.zoning;
        int left = keeper == null ? rules.depth() : 0;
        for (int at = 0; at < pool.waiting.size() && left > 0; at++) {
            SimulatedJob job = pool.waiting.get(at);
            if (zoning.admits(job)
                    && !zoning.defers(job)
                    && zoning.reserves(job)
                    && offer(job, plan) instanceof Offer(long time, BitSet barred)
                    && isInWindow(time)) {
                plan.book(job, barred, time);
                promised.put(job, time);
                left--;
            }
        }
    }

    private List<SimulatedJob> holders() {
        return pool.waiting.list().stream()
                .filter(job -> job.slot != null)
                .sorted(Comparator.comparingLong(
                        job -> Objects.requireNonNull(job.slot).time()))
                .toList();
    }

    private void improve(SimulatedJob job, Slot slot, Timetable table) {
        job.slot = null;
        if (!pool.scheduler.zoning.admits(job) || start(job, pool.barred(job, now))) {
            return;
        }
        if (slot.time() == now) {
            pool.start(job, slot.nodes());
            table.concede(job);
            return;
        }
        Offer offer = offer(job, plan);
        Slot best = offer.time() < slot.time() ? table.slot(job, offer.barred(), offer.time()) : slot;
        keep(job, best, table);
        retry.note(job, best.time());
    }

    private void keep(SimulatedJob job, Slot slot, Timetable table) {
        table.book(job, slot);
        job.slot = slot;
        pool.lookAgainAt(Math.max(now + 1, slot.time()));
    }

    private Offer offer(SimulatedJob job, Plan from) {
        BitSet barred = pool.barred(job, now);
        Offer best = new Offer(Simulation.NEVER, barred);
        for (BitSet option : pool.partitions.options(job, barred, now)) {
            Offer offer = offer(job, option, from);
            best = offer.time() < best.time() ? offer : best;
        }
        return best;
    }

    /** It counts only on nodes that the job may have both now and at the promised time. */
    private Offer offer(SimulatedJob job, BitSet first, Plan from) {
        BitSet barred = first;
        while (barred.isEmpty() || pool.nodes.machine.canRun(job.spec, barred)) {
            long time = from.offer(job, barred);
            BitSet more = time == Simulation.NEVER ? barred : NodeSets.union(barred, pool.barred(job, time));
            if (more.equals(barred)) {
                return new Offer(time, barred);
            }
            barred = more;
        }
        return new Offer(Simulation.NEVER, barred);
    }
}
