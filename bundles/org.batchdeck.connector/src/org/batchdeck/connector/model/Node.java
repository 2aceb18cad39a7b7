package org.batchdeck.connector.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A compute node, listed once however many queues it serves.
 *
 * @param nativeState the state as the scheduler printed it, flags included
 * @param reason why it is drained or down
 * @param extra what only this scheduler has, by its own names
 */
public record Node(
        String name,
        NodeState state,
        String nativeState,
        @Nullable String reason,
        List<String> queues,
        List<String> features,
        Resources installed,
        Resources allocated,
        Readings readings,
        NodeDetails details,
        Map<String, String> extra) {
    public Node(
            String name,
            NodeState state,
            String nativeState,
            @Nullable String reason,
            List<String> queues,
            List<String> features,
            Resources installed,
            Resources allocated,
            Readings readings,
            Map<String, String> extra) {
        this(
                name,
                state,
                nativeState,
                reason,
                queues,
                features,
                installed,
                allocated,
                readings,
                NodeDetails.UNKNOWN,
                extra);
    }

    public boolean is(NodeDetails.Mark mark) {
        return details.marks().contains(mark);
    }

    /**
     * What was measured on the node.
     *
     * @param alarm whether it is over the scheduler's load threshold; null where the scheduler has no such thing
     * @param busyCores CPU time per second, where that is measured apart from the load
     */
    public record Readings(
            @Nullable Double load,
            @Nullable Long usedMemoryBytes,
            @Nullable Boolean alarm,
            @Nullable Double busyCores,
            @Nullable Integer processes,
            @Nullable Double ioBytesPerSecond) {
        public static final Readings UNKNOWN = new Readings(null, null, null);

        public Readings(@Nullable Double load, @Nullable Long usedMemoryBytes, @Nullable Boolean alarm) {
            this(load, usedMemoryBytes, alarm, null, null, null);
        }
    }

    /** Its cores that run jobs or could: a draining node's free cores are not available. */
    public @Nullable Integer coresInService() {
        return switch (state) {
            case IDLE, MIXED, ALLOCATED, ASLEEP -> installed.cores();
            case DRAINING -> allocated.cores();
            case DRAINED, DOWN, UNKNOWN -> Integer.valueOf(0);
        };
    }
}
