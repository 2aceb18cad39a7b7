package org.batchdeck.connector.gridengine.internal.notation;

import org.batchdeck.connector.model.JobState;

/** The letters of a job's state, such as {@code hRqw}. */
public final class States {
    private States() {}

    public static JobState of(String letters) {
        if (any(letters, "dx")) {
            return JobState.COMPLETING;
        } else if (any(letters, "qw")) {
            return JobState.PENDING;
        } else if (any(letters, "sST")) {
            return JobState.SUSPENDED;
        }
        return any(letters, "rt") ? JobState.RUNNING : JobState.UNKNOWN;
    }

    /** Whether a state, of a job or of a queue instance, has any of these letters. */
    public static boolean any(String letters, String wanted) {
        return wanted.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }
}
