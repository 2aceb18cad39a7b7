package org.batchdeck.connector.gridengine.internal.accounting;

import org.batchdeck.connector.model.JobState;

/**
 * How an attempt ended.
 *
 * @param failed a code of sge_status(5)
 * @param deleted whether the record names who ran qdel, which only Univa's do
 */
record Ending(int failed, long exitStatus, boolean deleted) {
    private static final int FIRST_SIGNAL = 129;

    JobState state(boolean atTimeLimit, boolean atMemoryLimit) {
        return switch (failed) {
            case 24, 25 -> JobState.REQUEUED;
            // The host could not start the job, or lost it. Grid Engine then tries it again, if it may.
            case 1, 3, 4, 5, 6, 7, 8, 9, 10, 18, 19, 21 -> JobState.NODE_FAIL;
            case 37 -> atMemoryLimit && !atTimeLimit ? JobState.OUT_OF_MEMORY : JobState.TIMEOUT;
            default -> {
                if (failed == 0 && exitStatus == 0) {
                    yield JobState.COMPLETED;
                }
                boolean killed = failed != 0 || exitStatus >= FIRST_SIGNAL;
                yield deleted ? JobState.CANCELLED : killed && atTimeLimit ? JobState.TIMEOUT : JobState.FAILED;
            }
        };
    }
}
