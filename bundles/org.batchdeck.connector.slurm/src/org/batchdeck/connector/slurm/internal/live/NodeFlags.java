package org.batchdeck.connector.slurm.internal.live;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;

/**
 * A node's base state and its flags, in lower case.
 *
 * @param next what a reboot will leave it as; empty when that changes nothing
 */
record NodeFlags(List<String> words, String next) {
    static final String NEXT = "NextState";

    /** @param complete such as {@code mixed+drain} */
    static NodeFlags of(String complete, Map<String, String> fields) {
        return new NodeFlags(List.of(complete.split("\\+", -1)), fields.getOrDefault(NEXT, ""));
    }

    static NodeFlags of(Node node) {
        return of(node.nativeState(), node.extra());
    }

    boolean has(String... any) {
        return Arrays.stream(any).anyMatch(words::contains);
    }

    NodeState state(boolean coresInUse) {
        if (has("down", "error", "invalid_reg", "reboot_issued") || silent()) {
            return NodeState.DOWN;
        }
        if (has("drain", "fail", "maintenance")) {
            return coresInUse || has("completing") ? NodeState.DRAINING : NodeState.DRAINED;
        }
        return switch (words.getFirst()) {
            case "idle" -> asleep() ? NodeState.ASLEEP : NodeState.IDLE;
            case "mixed" -> NodeState.MIXED;
            case "allocated" -> NodeState.ALLOCATED;
            default -> NodeState.UNKNOWN;
        };
    }

    Set<Mark> marks() {
        return Stream.of(Mark.values()).filter(this::shows).collect(Collectors.toUnmodifiableSet());
    }

    boolean asleep() {
        return has("powered_down", "powering_down");
    }

    boolean downAfterReboot() {
        return next.startsWith("DOWN");
    }

    private boolean silent() {
        return has("not_responding") && !asleep() && !has("powering_up");
    }

    private boolean shows(Mark mark) {
        return switch (mark) {
            case DRAIN -> has("drain", "fail");
            // Slurm calls every rebooting node down.
            case MARKED_DOWN -> has("down") && (!has("reboot_issued") || downAfterReboot());
            case NOT_RESPONDING -> silent();
            case REBOOT -> has("reboot_requested", "reboot_issued");
            case POWERED_OFF -> has("power_down") || (asleep() && !has("power_up", "powering_up"));
            case MAINTENANCE -> has("maintenance");
            case FUTURE -> has("future");
        };
    }
}
