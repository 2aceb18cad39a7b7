package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The order in which waiting jobs get their turn. One that keeps usage belongs to one simulation. */
@FunctionalInterface
public interface Priority {
    Priority SUBMIT_ORDER = (job, now) -> 0;

    /** The longest {@linkplain SimulatedJob#waited wait} first, plus its head start. */
    Priority AGE = (job, now) -> now - job.waited(now) - job.spec().headStart();

    /**
     * The lowest rank goes first, and equals go in submit order. Asked when a job becomes eligible or is altered, at each
     * renewal, and of running jobs that could be preempted.
     */
    long rank(SimulatedJob job, long now);

    /** Ranks drift, and are all renewed once in each period of so many seconds in which a job waits; 0 if they stay. */
    default long period() {
        return 0;
    }

    /** Comes before the ranks are renewed. */
    default void renew(long now) {}

    /**
     * A job's clock starts. Also said of each running job to a priority that has just been {@linkplain #read read}. When one
     * is {@linkplain Simulation#adopt adopted}, each running job stops for the old one and runs for the new.
     */
    default void runs(SimulatedJob job, long now) {}

    /** A job's clock stops; it is still as {@link #runs} saw it. A running job that is altered or resized stops and runs. */
    default void stops(SimulatedJob job, long now) {}

    /** Whether it needs {@link SimulatedJob#bypassed}, which takes time to keep. */
    default boolean countsBypasses() {
        return false;
    }

    /** Its part of the simulation's state. */
    default void write(DataOutput out) throws IOException {}

    default void read(DataInput in) throws IOException {}
}
