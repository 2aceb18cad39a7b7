package org.batchdeck.simulator;

/** The order in which waiting jobs get their turn. */
@FunctionalInterface
public interface Priority {
    Priority SUBMIT_ORDER = job -> 0;

    /** The longest wait first, counted from the job's release, plus its head start. */
    Priority AGE = job -> job.eligible() - job.spec().headStart();

    /** Asked each time that a job becomes eligible or is altered. The lowest rank goes first, and equals go in submit order. */
    long rank(SimulatedJob job);
}
