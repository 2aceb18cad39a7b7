package org.batchdeck.simulator;

/**
 * Everything that happens to a simulation from outside: arrivals, failures, an operator's actions. It changes the
 * simulation only from within these calls, so that each change has its instant and a replay repeats it.
 */
public interface Scenario {
    /** The next instant at which it acts, or {@link Simulation#NEVER}. */
    long next();

    /** Does all that is due now: after the instant's ends, and before its scheduling pass. */
    void act(Simulation simulation);

    /** Hears of a job that ran to its end or its limit. One that the scenario stopped is not reported. */
    void finished(SimulatedJob job);

    /**
     * Hears of what a policy has just done to a job. It is for the scenario to {@linkplain Simulation#requeue submit the
     * next attempt} of a requeued one. As it stands, a cancelled job counts as finished.
     */
    default void sanctioned(Simulation simulation, SimulatedJob job, Sanction sanction) {
        switch (sanction.action()) {
            case REQUEUE -> simulation.requeue(job);
            case CANCEL -> finished(job);
            case NOTIFY, SUSPEND -> {}
        }
    }
}
