package org.batchdeck.connector.gridengine.internal.admin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.gridengine.internal.live.Gates;
import org.batchdeck.connector.gridengine.internal.live.Site;

/** Drains and resumes hosts, by disabling and enabling their queue instances. */
public final class NodePlans {
    public static final String NO_REASON = "Grid Engine holds no reason for a disabled queue.";

    private NodePlans() {}

    /** Why Grid Engine cannot; empty when it can. */
    public static Optional<String> whyNot(NodeVerb verb) {
        return Optional.ofNullable(
                switch (verb) {
                    case DRAIN, RESUME, UNDRAIN -> null;
                    case DOWN, REVIVE ->
                        "In Grid Engine a node is down only while its execd does not answer; drain it, and requeue its jobs.";
                    case REBOOT, CANCEL_REBOOT -> "Grid Engine has no command that reboots a node.";
                    case POWER_ON, POWER_OFF -> "Grid Engine has no command that powers a node on or off.";
                });
    }

    public static Plan plan(NodeAction action, Site site, Qconf qconf) {
        whyNot(action.verb()).ifPresent(why -> {
            throw Fault.badInput(why);
        });
        Gates gates = site.gates();
        Steps steps = new Steps();
        boolean drain = action.verb() == NodeVerb.DRAIN;
        Map<String, Gates.Gate> wanted = new TreeMap<>();
        for (String host : action.items()) {
            if (gates.queuesOf(host).isEmpty()) {
                steps.refuse(host, "It is in no queue, so there is nothing to disable, and it takes no jobs.");
            } else if (drain && gates.isDrained(host)) {
                steps.refuse(host, "It is drained already. " + NO_REASON);
            } else {
                gates.queuesOf(host)
                        .forEach(queue -> wanted.computeIfAbsent(
                                queue, name -> gates.of(name).holding(action.items(), drain)));
            }
        }
        Gates after = gates.after(wanted);
        wanted.forEach((queue, gate) -> {
            Gates.Gate was = gates.of(queue);
            boolean closes = !was.closed() && after.of(queue).closed();
            if (drain) {
                steps.warn(
                        "These are disabled already, and a resume or an undo enables them with the rest: %s.",
                        action.items().stream()
                                .filter(was.held()::contains)
                                .map(host -> queue + "@" + host)
                                .toList());
            }
            if (closes) {
                steps.warn(
                        "This leaves no enabled instance of %s, which then counts as closed until it is opened.",
                        List.of(queue));
            } else if (!drain && was.closed()) {
                steps.warn("What is closed stays so, on these nodes too: %s.", List.of(queue));
            } else if (!drain && was.held().equals(was.hosts())) {
                steps.warn(
                        "This lets %s start jobs again. It is disabled on all of its nodes, and Grid Engine does not tell whether someone closed it with qmod.",
                        List.of(queue));
            }
            new Switching(gates, qconf, steps)
                    .hosts(queue, new Gates.Gate(gate.hosts(), gate.closed() || closes, gate.held()), action.items());
        });
        return steps.plan();
    }
}
