package org.batchdeck.connector.model;

/** Where a job is in its life. A held or requeued job that waits is pending; its {@link Standing} tells the rest. */
public enum JobState implements Status {
    PENDING(Tone.WAITING),
    RUNNING(Tone.ACTIVE),
    SUSPENDED(Tone.WARNING),
    COMPLETING(Tone.ACTIVE),
    COMPLETED(Tone.GOOD),
    FAILED(Tone.BAD),
    CANCELLED(Tone.NEUTRAL),
    TIMEOUT(Tone.WARNING),
    OUT_OF_MEMORY(Tone.BAD),
    NODE_FAIL(Tone.BAD),
    PREEMPTED(Tone.WARNING),
    /** An attempt that ended because the job went back to the queue, or changed its size. */
    REQUEUED(Tone.WARNING),
    UNKNOWN(Tone.NEUTRAL);

    private final Tone tone;

    JobState(Tone tone) {
        this.tone = tone;
    }

    @Override
    public Tone tone() {
        return tone;
    }

    /** True for the states in which an attempt is over. */
    public boolean ended() {
        return switch (this) {
            case PENDING, RUNNING, SUSPENDED, COMPLETING, UNKNOWN -> false;
            default -> true;
        };
    }
}
