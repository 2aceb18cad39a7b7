package org.batchdeck.diagnostics.internal.rule.node;

import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** A node whose daemon does not answer the scheduler. */
@Component(service = Rule.class)
public final class NodeUnreachable extends NodeRule {
    private static final Property AFTER = lasting("", "For how long it must be silent; unset is at once.");

    public NodeUnreachable() {
        super("node-unreachable", "Node unreachable", AFTER);
    }

    @Override
    Judge judge(Look look) {
        double after = look.number(AFTER);
        return node -> !node.is(Mark.NOT_RESPONDING) || isRebooting(node, look) || look.lasted(node.name()) < after
                ? null
                : finding(
                        node,
                        node.is(Mark.DRAIN) ? Severity.WARNING : Severity.SERIOUS,
                        "does not answer",
                        standing(node),
                        "Check its power and network, and start the scheduler's daemon on it. Drain it to test it before jobs return.",
                        draining(node));
    }
}
