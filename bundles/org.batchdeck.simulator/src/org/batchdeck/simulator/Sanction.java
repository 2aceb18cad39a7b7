package org.batchdeck.simulator;

/** What a policy has done to a job that was running. */
public record Sanction(Action action, Cause cause) {
    /** After a requeue or a cancellation the attempt has ended. A suspended job goes on by itself. */
    public enum Action {
        NOTIFY,
        REQUEUE,
        SUSPEND,
        CANCEL
    }

    /** Another job's claim, or the resource of which it used more than it asked for. */
    public enum Cause {
        PREEMPTION,
        CORES,
        MEMORY,
        SWAP,
        DISK
    }
}
