package org.batchdeck.connector.slurm.internal.live;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Call;

/** Plans a {@link NodeAction}, in the gentlest form that suits each node. Nodes that need the same commands share them. */
final class NodeControl {
    private static final String UPDATE = "update";

    /** One call of scontrol, less its nodes. */
    private record Order(String verb, List<String> terms) {
        static Order state(String state) {
            return new Order(UPDATE, List.of("State=" + state));
        }

        /** Slurm takes one quote off each end of a reason. */
        static Order state(String state, String reason) {
            boolean quoted = reason.startsWith("\"") || reason.endsWith("\"");
            return new Order(UPDATE, List.of("State=" + state, "Reason=" + (quoted ? '"' + reason + '"' : reason)));
        }

        Call on(List<String> nodes) {
            String list = HostList.compress(nodes);
            List<String> arguments = new ArrayList<>(List.of("scontrol", verb));
            arguments.addAll(terms);
            arguments.add(verb.equals(UPDATE) ? 2 : arguments.size(), verb.equals(UPDATE) ? "NodeName=" + list : list);
            return Commands.call(Commands.LONG, arguments).asPrivileged();
        }
    }

    private NodeControl() {}

    static Plan plan(NodeAction action, Snapshot before, Config config) {
        Optional<String> objection = NodeObjections.toAll(action, config);
        Map<String, String> refused = new LinkedHashMap<>();
        List<Node> nodes = new ArrayList<>();
        for (Node node : action.nodesIn(before).values()) {
            objection
                    .or(() -> NodeObjections.to(action.verb(), node))
                    .ifPresentOrElse(why -> refused.put(node.name(), why), () -> nodes.add(node));
        }
        Map<List<Order>, List<String>> alike = new LinkedHashMap<>();
        nodes.forEach(node -> alike.computeIfAbsent(orders(action, node), key -> new ArrayList<>())
                .add(node.name()));
        List<Plan.Step> steps = new ArrayList<>();
        alike.forEach((orders, names) -> orders.forEach(order -> steps.addAll(Plan.inBulk(names, order::on))));
        return new Plan(steps, NodeObjections.warnings(action.verb(), nodes, config), refused);
    }

    private static List<Order> orders(NodeAction action, Node node) {
        Order drainAsBefore = Order.state("DRAIN", Objects.requireNonNullElse(node.reason(), "Drained"));
        // UNDRAIN leaves the flag FAIL, which a drain replaces.
        List<Order> undrain = NodeFlags.of(node).has("fail")
                ? List.of(drainAsBefore, Order.state("UNDRAIN"))
                : List.of(Order.state("UNDRAIN"));
        return switch (action.verb()) {
            case DRAIN -> List.of(Order.state("DRAIN", action.reason()));
            case DOWN -> List.of(Order.state("DOWN", action.reason()));
            case UNDRAIN -> undrain;
            case RESUME -> node.is(Mark.MARKED_DOWN) ? List.of(Order.state("RESUME")) : undrain;
            case REVIVE ->
                node.is(Mark.DRAIN) ? List.of(Order.state("RESUME"), drainAsBefore) : List.of(Order.state("RESUME"));
            case REBOOT -> List.of(reboot(node, action.reason()));
            case CANCEL_REBOOT -> List.of(new Order("cancel_reboot", List.of()));
            case POWER_ON -> List.of(Order.state("POWER_UP"));
            // ASAP would replace the reason of a node that is out of service already.
            case POWER_OFF ->
                List.of(Order.state(
                        node.is(Mark.DRAIN) || node.is(Mark.MARKED_DOWN) ? "POWER_DOWN" : "POWER_DOWN_ASAP"));
        };
    }

    /** After ASAP, Slurm 22.05 lifts even a drain that was there before. */
    private static Order reboot(Node node, String reason) {
        List<String> terms = new ArrayList<>();
        if (node.is(Mark.MARKED_DOWN)) {
            terms.add("nextstate=DOWN");
        } else if (!node.is(Mark.DRAIN)) {
            terms.addAll(List.of("ASAP", "nextstate=RESUME"));
        }
        if (!reason.isEmpty()) {
            terms.add("reason=" + reason);
        }
        return new Order("reboot", terms);
    }
}
