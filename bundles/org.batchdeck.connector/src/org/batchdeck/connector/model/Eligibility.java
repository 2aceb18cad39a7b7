package org.batchdeck.connector.model;

/** Whether a pending job could start if there were room. All but the first count as blocked. */
public enum Eligibility implements Status {
    /** It waits only for resources or for its turn. */
    ELIGIBLE,
    /** It waits for a dependency, a begin time, a limit or the like. */
    BLOCKED,
    HELD,
    /** It will not start until someone repairs it. */
    ERROR;

    @Override
    public Tone tone() {
        return switch (this) {
            case ELIGIBLE -> Tone.GOOD;
            case BLOCKED -> Tone.NEUTRAL;
            case HELD -> Tone.WARNING;
            case ERROR -> Tone.BAD;
        };
    }
}
