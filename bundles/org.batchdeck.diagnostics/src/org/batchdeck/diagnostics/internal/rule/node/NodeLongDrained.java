package org.batchdeck.diagnostics.internal.rule.node;

import java.time.Instant;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Durations;
import org.osgi.service.component.annotations.Component;

/** A node that someone may have forgotten. */
@Component(service = Rule.class)
public final class NodeLongDrained extends NodeRule {
    private static final Property AFTER = lasting("3d", "For how long it may be drained.");

    public NodeLongDrained() {
        super("node-long-drained", "Node long drained", AFTER);
    }

    @Override
    Judge judge(Look look) {
        double after = look.number(AFTER);
        return node -> {
            if (node.state() != NodeState.DRAINED || !node.is(Mark.DRAIN)) {
                return null;
            }
            long out = node.details().times().withdrawn() instanceof Instant since
                    ? look.secondsSince(since)
                    : look.lasted(node.name());
            return out < after
                    ? null
                    : finding(
                            node,
                            Severity.WARNING,
                            "has been drained for " + Durations.format(out),
                            standing(node),
                            "Resume it if its repair is done, or acknowledge this with the repair's ticket.",
                            resuming(node));
        };
    }
}
