package org.batchdeck.simulator;

import java.util.BitSet;

/** Keeps jobs off nodes that their queue has: those that lack something, or are set aside for others. */
@FunctionalInterface
public interface Zoning {
    Zoning OPEN = (job, from, until) -> new BitSet();

    /**
     * The nodes that the job may not have over this time. Nobody changes the set. Whenever it may have shrunk, the
     * scenario must call {@link Simulation#rezone}.
     */
    BitSet barred(SimulatedJob job, long from, long until);

    /** Whether a waiting job may start anywhere. One that may not is promised nothing. See {@link Simulation#rezone}. */
    default boolean admits(SimulatedJob job) {
        return true;
    }

    /** Whether a waiting job gets only the room that all others leave. It is promised nothing. */
    default boolean defers(SimulatedJob job) {
        return false;
    }

    /** Whether a waiting job may start ahead of one that holds the promise. */
    default boolean backfills(SimulatedJob job) {
        return true;
    }

    /** Whether a waiting job may be promised a start. */
    default boolean reserves(SimulatedJob job) {
        return true;
    }

    /** Hears of a job that has just got its nodes, and says how long it would run on them. */
    default long starts(SimulatedJob job) {
        return SimulatedJob.scaled(job.spec().duration(), job.speed());
    }

    /** Hears of a job as its clock stops or its nodes change, while it is still as it {@linkplain SimulatedJob#resumed has been}. */
    default void ran(SimulatedJob job) {}

    /** Whether a job that a policy would requeue can run again. One that cannot is cancelled. */
    default boolean restarts(SimulatedJob job) {
        return true;
    }

    /** Where queues preempt: a job displaces those of a lower tier. */
    default long tier(int queue) {
        return 0;
    }

    /** Where the policy leaves that to each QoS: whether jobs of the one displace those of the other. There is no circle. */
    default boolean preempts(String qos, String other) {
        return false;
    }

    /** How long a job has to wait before it may preempt. */
    default long patience(SimulatedJob job) {
        return 0;
    }
}
