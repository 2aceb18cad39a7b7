package org.batchdeck.connector.slurm.internal.notation;

import java.util.Locale;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.JobState;

/** Slurm's job states in Batchdeck's terms. Some mean one thing in the queue and another in a record. */
public final class JobStates {
    private JobStates() {}

    /** A state as squeue prints it. */
    public static JobState queued(String state) {
        return switch (state) {
            case "PENDING", "REQUEUED", "REQUEUE_FED", "REQUEUE_HOLD", "SPECIAL_EXIT", "RESV_DEL_HOLD", "EXPEDITING" ->
                JobState.PENDING;
            case "RUNNING", "CONFIGURING", "RESIZING", "SIGNALING" -> JobState.RUNNING;
            case "SUSPENDED", "STOPPED" -> JobState.SUSPENDED;
            case "COMPLETING", "STAGE_OUT" -> JobState.COMPLETING;
            case "COMPLETED" -> JobState.COMPLETED;
            case "FAILED" -> JobState.FAILED;
            case "CANCELLED" -> JobState.CANCELLED;
            case "TIMEOUT", "DEADLINE" -> JobState.TIMEOUT;
            case "OUT_OF_MEMORY" -> JobState.OUT_OF_MEMORY;
            case "NODE_FAIL", "BOOT_FAIL" -> JobState.NODE_FAIL;
            case "PREEMPTED" -> JobState.PREEMPTED;
            default -> JobState.UNKNOWN;
        };
    }

    /** A state as sacct prints it, such as {@code CANCELLED by 1001}, in any letter case. */
    public static JobState recorded(String state) {
        String word =
                (state.regionMatches(true, 0, "CANCELLED by ", 0, 13) ? "CANCELLED" : state).toUpperCase(Locale.ROOT);
        JobState known = word.equals("REQUEUED") || word.equals("RESIZING") ? JobState.REQUEUED : queued(word);
        if (known == JobState.UNKNOWN
                && (state.isEmpty() || !state.chars().allMatch(c -> c == '_' || (c >= 'A' && c <= 'Z')))) {
            throw BadValue.not("a job state", state);
        }
        return known;
    }
}
