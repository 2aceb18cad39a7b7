package org.batchdeck.connector.slurm.internal.live;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.model.Eligibility;

/** Sorts Slurm's reasons for waiting. Most are one word; some are a sentence that the controller composed. */
final class Reasons {
    static final String BEGIN_TIME = "BeginTime";

    private static final List<String> ERRORS = List.of(
            "DependencyNeverSatisfied",
            "JobLaunchFailure",
            "launch fail",
            "user env retrieval failed",
            "JobHoldMaxRequeue",
            "SystemFailure",
            "BadConstraints",
            "PartitionConfig",
            "InvalidAccount",
            "InvalidQOS",
            "AccountNotAllowed",
            "QOSNotAllowed",
            "Job's account not permitted",
            "Job's QOS not permitted",
            "uid ",
            "ReservationDeleted",
            "ReservationInvalid",
            "Reservation ");
    private static final Set<String> TURNS =
            Set.of("None", "Priority", "Resources", "Licenses", "BurstBufferResources", "MpiPortsBusy", "SchedDefer");

    /** What "Resources" becomes when the nodes are not merely busy. */
    private static final String NODES_TAKEN = "Nodes required for job are DOWN";

    private Reasons() {}

    /**
     * A reason that is not known here is some limit or condition, so it blocks.
     *
     * @param deferred whether it has a dependency or a begin time ahead, which the reason may not show yet
     */
    static Eligibility eligibility(String state, String reason, boolean zeroPriority, boolean deferred) {
        if (state.equals("RESV_DEL_HOLD")) {
            return Eligibility.ERROR;
        }
        for (String error : ERRORS) {
            if (reason.startsWith(error)) {
                return Eligibility.ERROR;
            }
        }
        if (zeroPriority
                || reason.startsWith("JobHeld")
                || state.equals("REQUEUE_HOLD")
                || state.equals("SPECIAL_EXIT")) {
            return Eligibility.HELD;
        }
        return !deferred && (TURNS.contains(reason) || reason.startsWith(NODES_TAKEN))
                ? Eligibility.ELIGIBLE
                : Eligibility.BLOCKED;
    }
}
