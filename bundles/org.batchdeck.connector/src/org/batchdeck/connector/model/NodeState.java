package org.batchdeck.connector.model;

/** What a node can do for jobs now. */
public enum NodeState implements Status {
    IDLE(Tone.GOOD),
    /** Some of its cores are allocated. */
    MIXED(Tone.ACTIVE),
    /** All of its cores are allocated. */
    ALLOCATED(Tone.ACTIVE),
    /** It finishes its jobs and takes no more. */
    DRAINING(Tone.WARNING),
    /** It is empty and takes no jobs: drained, or in maintenance. */
    DRAINED(Tone.WARNING),
    /** It is marked down, or does not answer. */
    DOWN(Tone.BAD),
    /** It is powered off to save energy, and is started on demand. */
    ASLEEP(Tone.NEUTRAL),
    UNKNOWN(Tone.NEUTRAL);

    private final Tone tone;

    NodeState(Tone tone) {
        this.tone = tone;
    }

    @Override
    public Tone tone() {
        return tone;
    }
}
