package org.batchdeck.diagnostics.internal.rule.node;

import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Sizes;
import org.osgi.service.component.annotations.Component;

/** A node whose local disk is nearly full. */
@Component(service = Rule.class)
public final class NodeShortOfDisk extends NodeRule {
    private static final Property PERCENT = percent("95", "The share of its local disk in use.");

    public NodeShortOfDisk() {
        super("node-disk", "Node short of disk", PERCENT);
    }

    @Override
    Judge judge(Look look) {
        double share = look.number(PERCENT) / 100;
        return node -> node.details().disk().usedBytes() instanceof Long used
                        && node.details().disk().totalBytes() instanceof Long total
                        && total > 0
                        && used >= share * total
                ? finding(
                        node,
                        Severity.WARNING,
                        "is short of disk",
                        Sizes.format(used) + " of its " + Sizes.format(total) + " are in use.",
                        "Remove the scratch files of jobs that have ended.",
                        draining(node))
                : null;
    }
}
