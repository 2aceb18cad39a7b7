package org.batchdeck.diagnostics.internal.rule.node;

import java.util.Objects;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.osgi.service.component.annotations.Component;

/** A node that works for nobody whom the scheduler knows. */
@Component(service = Rule.class)
public final class NodeBusyWithNoJob extends NodeRule {
    private static final Property LOAD =
            threshold("LOAD", "Load", ValueForm.DECIMAL, "2", "The load that counts as busy.");
    private static final Property AFTER = lasting("15m", "For how long it must be so.");

    public NodeBusyWithNoJob() {
        super("node-busy-no-job", "Node busy with no job", LOAD, AFTER);
    }

    @Override
    Judge judge(Look look) {
        double least = look.number(LOAD);
        double after = look.number(AFTER);
        return node -> Objects.equals(node.allocated().cores(), 0)
                        && node.readings().load() instanceof Double load
                        && load >= least
                        && look.lasted(node.name()) >= after
                ? finding(
                        node,
                        Severity.WARNING,
                        "is busy with no job",
                        "Its load is " + figure(load) + ", and no core is allocated.",
                        "Look for processes that outlived their job, or that someone started outside the scheduler.",
                        draining(node))
                : null;
    }
}
