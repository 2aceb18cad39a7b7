package org.batchdeck.resources.internal.queue;

import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.resources.internal.node.NodeRow;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.jspecify.annotations.Nullable;

/**
 * The ways to count a queue's slots: as the scheduler does, if it has its own counts, and otherwise from the nodes'
 * cores. Then used, available, disabled and error add up to the total.
 */
enum Slots {
    TOTAL("Total", Tone.NEUTRAL),
    USED("Used", Tone.NEUTRAL),
    AVAILABLE("Available", Tone.NEUTRAL),
    ALARM("Alarm", Tone.WARNING),
    DISABLED("Disabled", Tone.WARNING),
    SUSPENDED("Suspended", Tone.WARNING),
    ERROR("Error/unknown", Tone.BAD);

    private final String label;
    private final Tone tone;

    Slots(String label, Tone tone) {
        this.label = label;
        this.tone = tone;
    }

    String label() {
        return label;
    }

    Tone tone() {
        return tone;
    }

    @Nullable
    Long in(QueueUse use) {
        Queue.SlotCounts own = use.queue().slots();
        return own == null ? fromCores(use) : Long.valueOf(in(own));
    }

    private long in(Queue.SlotCounts own) {
        return switch (this) {
            case TOTAL -> own.total();
            case USED -> own.used();
            case AVAILABLE -> own.available();
            case ALARM -> own.alarm();
            case DISABLED -> own.disabled();
            case SUSPENDED -> own.suspended();
            case ERROR -> own.error();
        };
    }

    private @Nullable Long fromCores(QueueUse use) {
        return switch (this) {
            case TOTAL -> use.overNodes(node -> node.installed().cores());
            case USED -> use.overNodes(node -> node.allocated().cores());
            case AVAILABLE -> use.overNodes(node -> only(use.startsJobs(), NodeRow.available(node)));
            case ALARM ->
                use.overNodes(node -> node.readings().alarm() == null
                        ? null
                        : only(node.readings().alarm(), node.installed().cores()));
            case DISABLED ->
                use.overNodes(node ->
                        only(isDrained(node) || !(use.startsJobs() || isBroken(node)), NodeRow.unallocated(node)));
            case SUSPENDED ->
                use.overJobs(JobState.SUSPENDED, job -> job.resources().cores());
            case ERROR -> use.overNodes(node -> only(isBroken(node), NodeRow.unallocated(node)));
        };
    }

    /** The nodes or jobs that hold these slots. */
    Link rows(QueueUse use) {
        if (use.queue().slots() != null) {
            // A node's state is not that of this queue on it, so no narrower filter would keep all the right nodes.
            return new Link(NodesDataset.ID, Filter.term("queues", use.queue().name()));
        }
        String which = switch (this) {
            case TOTAL, SUSPENDED -> "";
            case USED -> " cores-allocated>0";
            case AVAILABLE -> " cores-available>0";
            case ALARM -> " alarm:yes";
            case DISABLED -> use.startsJobs() ? " state:drained,draining" : " -state:down,unknown";
            case ERROR -> " state:down,unknown";
        };
        return this == SUSPENDED
                ? new Link("jobs", Filter.term("queue", use.queue().name()) + " state:suspended")
                : new Link(NodesDataset.ID, Filter.term("queues", use.queue().name()) + which);
    }

    private static @Nullable Integer only(boolean counts, @Nullable Integer cores) {
        return counts ? cores : Integer.valueOf(0);
    }

    private static boolean isDrained(Node node) {
        return node.state() == NodeState.DRAINED || node.state() == NodeState.DRAINING;
    }

    private static boolean isBroken(Node node) {
        return node.state() == NodeState.DOWN || node.state() == NodeState.UNKNOWN;
    }
}
