package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** A queue whose slots, and the jobs in them, are suspended. */
@Component(service = Rule.class)
public final class QueueSuspended extends QueueRule {
    private static final Property PERCENT = percent("25", "The share of its slots that is suspended.");

    public QueueSuspended() {
        super("queue-suspended", "Queue suspended", Set.of(Part.QUEUES), PERCENT);
    }

    @Override
    Judge judge(Look look) {
        return queue -> queue.slots() instanceof Queue.SlotCounts slots
                        && slots.suspended() > 0
                        && slots.suspended() * 100 >= look.number(PERCENT) * slots.total()
                ? finding(
                        queue,
                        Severity.WARNING,
                        "is suspended",
                        share(slots.suspended(), slots.total(), "slot") + " are suspended.",
                        "Unless its calendar or another queue's jobs have done this, lift it with qmod -usq.",
                        null)
                : null;
    }
}
