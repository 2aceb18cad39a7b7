package org.batchdeck.simulator.priority;

import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** What counts in a job's priority, and only its scenario knows. It may be asked of a job that is still being submitted. */
public interface Particulars {
    Particulars NONE = new Particulars() {};

    /** Taken from its priority. Under Moab's, a negative one is ignored. */
    default long nice(SimulatedJob job) {
        return 0;
    }

    /** Added to its multifactor priority. */
    default long siteFactor(SimulatedJob job, long usual) {
        return usual;
    }

    /** Whether an administrator has put it before all others. */
    default boolean isFavoured(SimulatedJob job) {
        return false;
    }

    /** The priority that it was given in place of the computed one; else null. */
    default @Nullable Long fixed(SimulatedJob job) {
        return null;
    }

    /** By when it must have ended. */
    default long deadline(SimulatedJob job) {
        return Simulation.NEVER;
    }

    default boolean hasRunBefore(SimulatedJob job) {
        return false;
    }

    default boolean isOverSoftLimit(SimulatedJob job, long now) {
        return false;
    }
}
