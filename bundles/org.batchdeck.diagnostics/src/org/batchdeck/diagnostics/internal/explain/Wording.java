package org.batchdeck.diagnostics.internal.explain;

import org.batchdeck.connector.diagnosis.Cause.Kind;

/** What is said of each kind of cause. */
final class Wording {
    private Wording() {}

    static String why(Kind kind) {
        return switch (kind) {
            case UNSAID -> "The scheduler has given no reason yet.";
            case PRIORITY -> "Jobs with a higher priority go first.";
            case RESOURCES -> "It waits for running jobs to make room.";
            case NODES_UNAVAILABLE -> "Nodes that it needs are down, drained or reserved.";
            case UNSATISFIABLE -> "It asks for what the nodes of its queues do not have.";
            case LIMIT -> "A limit holds it back.";
            case SIZE -> "Its size or time limit is outside what its queue, QoS or cluster allows.";
            case ARRAY_LIMIT -> "As many tasks of its array are running as the array allows at once.";
            case LICENSE -> "A licence, or another resource of the whole cluster, is used up.";
            case DEPENDENCY -> "It waits for other jobs.";
            case BROKEN_DEPENDENCY -> "It depends on a job that did not end as required, so it will never start.";
            case BEGIN_TIME -> "Its earliest start has not come yet.";
            case USER_HOLD -> "It has a user's hold.";
            case OPERATOR_HOLD -> "An operator, or the scheduler itself, has held it.";
            case ERROR -> "It could not be started, and is not tried again.";
            case ACCESS -> "Its user, account or QoS may not run in its queue.";
            case QUEUE_STOPPED -> "Its queue starts no jobs.";
            case QUEUE_ERROR -> "Its queue is in error, or does not answer, on every node.";
            case RESERVATION -> "It waits for its reservation to begin, or to have room.";
            case RESERVATION_GONE -> "Its reservation is gone, or it may not use it.";
            case PAUSED -> "Scheduling is paused, so no job starts.";
            case OTHER -> "";
        };
    }

    /** With {@code ID} for the job's; empty where it depends on more. */
    static String remedy(Kind kind) {
        String smaller = "With a shorter time limit or fewer cores it may fit into a gap sooner.";
        return switch (kind) {
            case UNSAID -> "Look again after its next cycle.";
            case PRIORITY -> smaller + " An operator can raise its priority.";
            case RESOURCES -> smaller;
            case NODES_UNAVAILABLE ->
                "Return those nodes to service, or let it use others. Before a reservation, a shorter time limit may fit.";
            case UNSATISFIABLE ->
                "Submit it again with a request that nodes can meet, or move it to a queue that has such nodes.";
            case LIMIT -> "";
            case SIZE ->
                "Change its request, as with \"batchdeck job modify ID --limit TIME\", or move it to another queue.";
            case ARRAY_LIMIT -> "Wait until one of them ends, or raise the array's limit.";
            case LICENSE -> "Wait until a holder gives one back, or add more.";
            case DEPENDENCY -> "Get those jobs going, or remove the dependency.";
            case BROKEN_DEPENDENCY ->
                "Remove the dependency, or cancel it with \"batchdeck job cancel ID\" and submit it again.";
            case BEGIN_TIME -> "Wait, or give it an earlier start.";
            case USER_HOLD -> "Release it with \"batchdeck job release ID\".";
            case OPERATOR_HOLD -> "An operator can release it with \"batchdeck job release ID\".";
            case ERROR -> "Mend the cause, and then release it with \"batchdeck job release ID\".";
            case ACCESS -> "Give them access, or move it to another queue or QoS.";
            case QUEUE_STOPPED -> "Start the queue, or move it with \"batchdeck job modify ID --queue NAME\".";
            case QUEUE_ERROR -> "Mend the nodes, and then clear the queue's error.";
            case RESERVATION -> "Wait, or enlarge or move the reservation.";
            case RESERVATION_GONE -> "Submit it again, with another reservation or none.";
            case PAUSED -> "Resume it with \"batchdeck scheduler resume\".";
            case OTHER -> "";
        };
    }

    /** Whether it may go away by itself. */
    static boolean passes(Kind kind) {
        return switch (kind) {
            case UNSATISFIABLE,
                    SIZE,
                    BROKEN_DEPENDENCY,
                    USER_HOLD,
                    OPERATOR_HOLD,
                    ERROR,
                    ACCESS,
                    QUEUE_STOPPED,
                    QUEUE_ERROR,
                    RESERVATION_GONE,
                    PAUSED -> false;
            default -> true;
        };
    }
}
