package org.batchdeck.diagnostics.internal.rule.node;

import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Sizes;
import org.osgi.service.component.annotations.Component;

/** A node whose memory is nearly all in use. */
@Component(service = Rule.class)
public final class NodeShortOfMemory extends NodeRule {
    private static final Property PERCENT = percent("97", "The share of its memory in use.");
    private static final Property AFTER = lasting("10m", "For how long it must be so.");

    public NodeShortOfMemory() {
        super("node-memory", "Node short of memory", PERCENT, AFTER);
    }

    @Override
    Judge judge(Look look) {
        double share = look.number(PERCENT) / 100;
        double after = look.number(AFTER);
        return node -> node.readings().usedMemoryBytes() instanceof Long used
                        && node.installed().memoryBytes() instanceof Long total
                        && total > 0
                        && used >= share * total
                        && look.lasted(node.name()) >= after
                ? finding(
                        node,
                        Severity.WARNING,
                        "is short of memory",
                        Sizes.format(used) + " of its " + Sizes.format(total) + " are in use.",
                        "Look for a job that uses more than it asked for. The figure may include the file cache.",
                        draining(node))
                : null;
    }
}
