package org.batchdeck.connector.slurm.internal.live;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Where Slurm would ignore an action on nodes, take it back by itself, or do more than was asked. */
final class NodeObjections {
    private static final int REASON_BYTES = 1024;

    private NodeObjections() {}

    /** Why it can be done to no node at all. */
    static Optional<String> toAll(NodeAction action, Config config) {
        String reason = action.reason();
        return Optional.ofNullable(
                switch (action.verb()) {
                    case DRAIN, DOWN ->
                        reason.isBlank() ? "Slurm needs a reason to take a node out of service." : toReason(reason);
                    case REBOOT ->
                        !config.settings().containsKey("RebootProgram")
                                ? "Slurm cannot reboot nodes, since slurm.conf names no RebootProgram."
                                : toReason(reason);
                    case POWER_ON, POWER_OFF ->
                        config.settings().keySet().containsAll(List.of("SuspendProgram", "ResumeProgram"))
                                ? null
                                : "Slurm cannot power nodes on or off, since slurm.conf lacks SuspendProgram or ResumeProgram.";
                    default -> null;
                });
    }

    /** Why it cannot be done to this node. */
    static Optional<String> to(NodeVerb verb, Node node) {
        NodeFlags flags = NodeFlags.of(node);
        if (node.is(Mark.FUTURE)) {
            return Optional.of("It has yet to arrive: its state is FUTURE.");
        }
        boolean rebooting = node.is(Mark.REBOOT);
        return Optional.ofNullable(
                switch (verb) {
                    case DRAIN ->
                        rebooting && !flags.next().isEmpty()
                                ? "Slurm would lift the drain after its reboot; cancel that, or wait for it."
                                : null;
                    case DOWN ->
                        rebooting && !flags.downAfterReboot()
                                ? "Slurm would bring it back after its reboot; cancel that, or wait for it."
                                : null;
                    case REVIVE, RESUME ->
                        rebooting && node.is(Mark.MARKED_DOWN) ? "It is to reboot; cancel that, or wait for it." : null;
                    case REBOOT ->
                        flags.asleep() || flags.has("power_down")
                                ? "Slurm does not reboot a node that is off, or is to be."
                                : null;
                    case CANCEL_REBOOT -> flags.has("reboot_issued") ? "Its reboot has begun." : null;
                    case POWER_ON ->
                        flags.has("power_down")
                                ? "Slurm cannot call off powering it down; power it on once it is off."
                                : flags.has("powering_down")
                                        ? "It is still powering down; try again after Slurm's SuspendTimeout."
                                        : null;
                    case POWER_OFF, UNDRAIN -> null;
                });
    }

    static List<String> warnings(NodeVerb verb, List<Node> nodes, Config config) {
        List<String> warnings = new ArrayList<>();
        BiConsumer<Predicate<Node>, String> warn = (which, sentence) -> {
            List<String> names = nodes.stream().filter(which).map(Node::name).toList();
            if (!names.isEmpty()) {
                warnings.add(sentence + ": " + Words.some(names) + ".");
            }
        };
        Predicate<Node> drained = node -> node.is(Mark.DRAIN);
        switch (verb) {
            case DRAIN ->
                warn.accept(
                        node -> NodeFlags.of(node).has("powering_up")
                                && !NodeFlags.of(node).has("idle"),
                        "Slurm requeues or ends the jobs of nodes that are still powering up");
            case DOWN ->
                warn.accept(
                        node -> "2".equals(config.settings().get("ReturnToService")) && !node.is(Mark.DRAIN),
                        "With ReturnToService=2, Slurm puts a node back in service when its daemon next registers, unless it is drained too");
            case RESUME, UNDRAIN ->
                warn.accept(
                        node -> NodeFlags.of(node).has("reboot_requested", "power_down"),
                        "These still reboot or power off once they are idle, and take jobs until then");
            case REVIVE ->
                warn.accept(drained, "Slurm revives only by resuming, so these are without their drain for a moment");
            case REBOOT -> {
                warn.accept(
                        drained.and(node -> node.is(Mark.MARKED_DOWN)),
                        "These stay down after the reboot, but lose their drain");
                warn.accept(
                        node -> node.is(Mark.NOT_RESPONDING), "These do not answer, so the order may never reach them");
            }
            case POWER_ON ->
                warn.accept(
                        node -> node.is(Mark.MARKED_DOWN),
                        "Slurm may return these to service as they start, although they are marked down");
            case POWER_OFF -> {
                warn.accept(
                        drained,
                        "Slurm lifts a drain as it powers a node off, and may then start it for a job, so drain these again once they are off");
                warn.accept(node -> node.is(Mark.REBOOT), "This cancels the reboot of");
            }
            default -> {}
        }
        if ((verb == NodeVerb.POWER_OFF || verb == NodeVerb.POWER_ON)
                && !nodes.isEmpty()
                && !config.settings().getOrDefault("SuspendTime", "").matches("\\d.*")) {
            warnings.add(
                    "Slurm has no general SuspendTime, so it runs its power programs only if a partition sets one.");
        }
        return warnings;
    }

    private static @Nullable String toReason(String reason) {
        if (reason.getBytes(StandardCharsets.UTF_8).length > REASON_BYTES) {
            return "The reason is longer than 1,024 bytes.";
        }
        if (reason.contains("\0") || reason.startsWith("\n") || reason.endsWith("\n") || reason.contains("\n\n")) {
            return "Slurm does not keep an empty line or a null character in a reason.";
        }
        return Nodes.withoutRebootNotes(reason).equals(reason)
                ? null
                : "The reason ends like Slurm's own note of a reboot.";
    }
}
