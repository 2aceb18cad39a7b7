package org.batchdeck.connector.model;

/** Where a reservation is in its life. */
public enum ReservationState implements Status {
    PLANNED(Tone.WAITING),
    ACTIVE(Tone.ACTIVE),
    /** Some of its nodes cannot serve it. */
    DEGRADED(Tone.BAD),
    ENDED(Tone.NEUTRAL);

    private final Tone tone;

    ReservationState(Tone tone) {
        this.tone = tone;
    }

    @Override
    public Tone tone() {
        return tone;
    }
}
