package org.batchdeck.simulator;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A plan of one reservation. It names no nodes, but counts those that will suit, so a later job may take any of them
 * for good while enough are left.
 */
final class Reservation implements Plan {
    private final Nodes nodes;
    private final SortedJobs running;
    private final Room then;
    private @Nullable SimulatedJob offered;
    private Claim need = Claim.NOTHING;
    /** Those that the job may have. */
    private final BitSet usable = new BitSet();

    private BitSet barred = new BitSet();
    private boolean booked;
    private long now;
    private long time;
    private int spareNodes;

    /** @param running by deadline */
    Reservation(Nodes nodes, SortedJobs running) {
        this.nodes = nodes;
        this.running = running;
        then = new Room(nodes.machine);
    }

    @Override
    public void clear(long instant) {
        now = instant;
        booked = false;
        offered = null;
    }

    @Override
    public long offer(SimulatedJob job, BitSet without) {
        offered = job;
        need = job.need;
        barred = without;
        nodes.findUsable(job.spec.queue(), barred, usable);
        nodes.copyFreeTo(then);
        spareNodes = nodes.fitting(job, barred) - job.spec.nodes();
        time = spareNodes >= 0 ? now : Simulation.NEVER;
        for (int i = 0; i < running.size() && running.key(i) <= time; i++) {
            SimulatedJob leaving = running.get(i);
            for (int node : leaving.nodes) {
                boolean fitted = then.fits(node, need);
                then.give(node, leaving.held);
                if (!fitted && suits(node)) {
                    spareNodes++;
                }
            }
            if (spareNodes >= 0) {
                time = running.key(i);
            }
        }
        return time;
    }

    @Override
    public void book(SimulatedJob job, BitSet without, long at) {
        if (job != offered || without != barred) {
            offer(job, without);
        }
        booked = true;
    }

    @Override
    public boolean concerns(SimulatedJob job) {
        return booked && job.span > time - now;
    }

    @Override
    public long longest(SimulatedJob job) {
        return time - now;
    }

    @Override
    public boolean loses(int node, SimulatedJob job) {
        return suits(node) && !then.fitsBoth(node, job.need, need);
    }

    @Override
    public int spareNodes() {
        return spareNodes;
    }

    @Override
    public void concede(SimulatedJob job) {
        if (!booked || job.deadline() <= time) {
            return;
        }
        for (int node : job.nodes) {
            boolean suited = suits(node);
            then.take(node, job.held);
            if (suited && !suits(node)) {
                spareNodes--;
            }
        }
    }

    private boolean suits(int node) {
        return then.fits(node, need) && usable.get(node);
    }
}
