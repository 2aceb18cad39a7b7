package org.batchdeck.diagnostics.internal.rule.node;

import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** A node that is marked down or broken, though it may answer. */
@Component(service = Rule.class)
public final class NodeDown extends NodeRule {
    private static final Property AFTER = lasting("", "For how long it must be down; unset is at once.");

    public NodeDown() {
        super("node-down", "Node down", AFTER);
    }

    @Override
    Judge judge(Look look) {
        double after = look.number(AFTER);
        return node -> node.state() != NodeState.DOWN
                        || node.is(Mark.NOT_RESPONDING)
                        || isRebooting(node, look)
                        || look.lasted(node.name()) < after
                ? null
                : finding(
                        node,
                        Severity.SERIOUS,
                        "is down",
                        standing(node),
                        "Mend what the reason names, and then bring it back into service.",
                        node.is(Mark.MARKED_DOWN) ? resuming(node) : null);
    }
}
