package org.batchdeck.simulator;

import java.util.BitSet;

/**
 * The promise to the first job that has to wait: the time by which the running jobs' limits make room for it. It names
 * no nodes, but counts those that will suit, so a later job may take any of them for good while enough are left.
 */
final class Reservation {
    private final Nodes nodes;
    private final Room then;
    private final JobSpec job;
    private final BitSet barred;
    private long time = Simulation.NEVER;
    private int spareNodes;

    /**
     * @param running by deadline
     * @param scratch is overwritten, and belongs to this reservation while that is in use
     */
    Reservation(JobSpec job, BitSet barred, Nodes nodes, SortedJobs running, Room scratch) {
        this.barred = barred;
        this.job = job;
        this.nodes = nodes;
        then = scratch;
        nodes.copyFreeTo(then);
        spareNodes = nodes.fitting(job, barred) - job.nodes();
        for (int i = 0; i < running.size() && running.key(i) <= time; i++) {
            SimulatedJob leaving = running.get(i);
            for (int node : leaving.nodes) {
                boolean fitted = then.fits(node, job.perNode());
                then.give(node, leaving.spec.perNode());
                if (!fitted && suits(node)) {
                    spareNodes++;
                }
            }
            if (spareNodes >= 0) {
                time = running.key(i);
            }
        }
    }

    /** {@link Simulation#NEVER} when the job needs nodes that are out of service, or kept by suspended jobs. */
    long time() {
        return time;
    }

    /** How many more nodes will suit the job than it needs. */
    int spareNodes() {
        return spareNodes;
    }

    /** Whether the node would no longer suit the reserved job, if these amounts were still in use at its time. */
    boolean loses(int node, Amounts amounts) {
        return suits(node) && !then.fitsBoth(node, amounts, job.perNode());
    }

    /** Takes note of a job that may still run at the reserved time. */
    void concede(int[] taken, Amounts amounts) {
        for (int node : taken) {
            if (loses(node, amounts)) {
                spareNodes--;
            }
            then.take(node, amounts);
        }
    }

    private boolean suits(int node) {
        return then.fits(node, job.perNode()) && nodes.serves(node, job.queue()) && !barred.get(node);
    }
}
