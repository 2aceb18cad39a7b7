package org.batchdeck.connector.model;

/** Whether a queue accepts jobs, and whether it starts them. */
public enum QueueState implements Status {
    OPEN,
    /** It accepts no jobs, but starts those that it has. */
    DRAINING,
    /** It accepts jobs, but starts none. */
    STOPPED,
    /** It does neither. */
    CLOSED,
    UNKNOWN;

    @Override
    public Tone tone() {
        return switch (this) {
            case OPEN -> Tone.GOOD;
            case DRAINING, STOPPED -> Tone.WARNING;
            case CLOSED -> Tone.BAD;
            case UNKNOWN -> Tone.NEUTRAL;
        };
    }
}
