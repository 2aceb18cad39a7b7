package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.Eligibility;

/** Why a pending job may not start. */
public enum Obstacle {
    NONE(Eligibility.ELIGIBLE, "Priority"),
    DEPENDENCY(Eligibility.BLOCKED, "Dependency"),
    ARRAY_LIMIT(Eligibility.BLOCKED, "JobArrayTaskLimit"),
    BEGIN_TIME(Eligibility.BLOCKED, "BeginTime"),
    HELD_BY_USER(Eligibility.HELD, "JobHeldUser"),
    HELD_BY_OPERATOR(Eligibility.HELD, "JobHeldAdmin"),
    BROKEN_DEPENDENCY(Eligibility.ERROR, "DependencyNeverSatisfied"),
    LAUNCH_FAILED(Eligibility.ERROR, "JobLaunchFailure");

    private final Eligibility eligibility;
    private final String reason;

    Obstacle(Eligibility eligibility, String reason) {
        this.eligibility = eligibility;
        this.reason = reason;
    }

    public Eligibility eligibility() {
        return eligibility;
    }

    /** The word that operators know for it. */
    public String reason() {
        return reason;
    }

    /** Whether the job waits for others of its submission. */
    boolean isSibling() {
        return this == DEPENDENCY || this == ARRAY_LIMIT;
    }
}
