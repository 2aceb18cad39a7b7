package org.batchdeck.simulator;

import java.util.BitSet;

/** The reservations of one scheduling pass, which count on every job to run to its limit. */
interface Plan {
    /** Forgets all reservations. */
    void clear(long now);

    /** When the job could start at the earliest; {@link Simulation#NEVER} if it needs nodes that nothing will free. */
    long offer(SimulatedJob job, BitSet barred);

    /** Makes the reservation that was offered. */
    void book(SimulatedJob job, BitSet barred, long time);

    /** Whether a job that started now could be in the way of a reservation at all. */
    boolean concerns(SimulatedJob job);

    /** Of a job that a reservation keeps from starting now: no job of its size that is longer than this could. */
    long longest(SimulatedJob job);

    /** Whether a reservation would lose the node, if the job started on it now. */
    boolean loses(int node, SimulatedJob job);

    /** How many nodes may be lost. */
    int spareNodes();

    /** Takes note of a job that has just started. */
    void concede(SimulatedJob job);
}
