package org.batchdeck.diagnostics.internal.rule.node;

import java.util.Objects;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** A node with more to run than it has cores. */
@Component(service = Rule.class)
public final class NodeOverloaded extends NodeRule {
    private static final Property LOAD =
            threshold("LOAD", "Load per core", ValueForm.DECIMAL, "1.5", "The load for each core that is too much.");
    private static final Property AFTER = lasting("10m", "For how long it must be so.");

    public NodeOverloaded() {
        super("node-overloaded", "Node overloaded", LOAD, AFTER);
    }

    @Override
    Judge judge(Look look) {
        double most = look.number(LOAD);
        double after = look.number(AFTER);
        return node -> node.readings().load() instanceof Double load
                        && node.installed().cores() instanceof Integer cores
                        && load > most * cores
                        && !Objects.equals(node.allocated().cores(), 0)
                        && look.lasted(node.name()) >= after
                ? finding(
                        node,
                        Severity.WARNING,
                        "is overloaded",
                        "Its load is " + figure(load) + " on " + Words.count(cores, "core") + ".",
                        "Look for a job that runs more threads than it asked for, or for processes that wait for a file system.",
                        draining(node))
                : null;
    }
}
