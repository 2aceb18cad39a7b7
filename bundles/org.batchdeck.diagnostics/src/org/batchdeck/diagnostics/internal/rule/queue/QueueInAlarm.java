package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.osgi.service.component.annotations.Component;

/** A queue with much of it over the scheduler's load threshold. */
@Component(service = Rule.class)
public final class QueueInAlarm extends QueueRule {
    private static final Property PERCENT = percent("25", "The share of its slots in alarm.");
    private static final Property AFTER = lasting("", "For how long it must be so; unset is at once.");

    public QueueInAlarm() {
        super("queue-alarm", "Queue in alarm", Set.of(Part.QUEUES, Part.NODES), PERCENT, AFTER);
    }

    @Override
    Judge judge(Look look) {
        Map<String, Long> all = cores(look, node -> true);
        Map<String, Long> alarmed =
                cores(look, node -> Boolean.TRUE.equals(node.readings().alarm()));
        return queue -> {
            Queue.SlotCounts slots = queue.slots();
            long total = slots != null ? slots.total() : all.getOrDefault(queue.name(), 0L);
            long onLoadedNodes = alarmed.getOrDefault(queue.name(), 0L);
            // A silent node's slots are in alarm too, for want of a load.
            long alarm = slots != null ? Math.min(slots.alarm(), onLoadedNodes) : onLoadedNodes;
            return alarm == 0
                            || alarm * 100 < look.number(PERCENT) * total
                            || look.lasted(queue.name()) < look.number(AFTER)
                    ? null
                    : finding(
                            queue,
                            Severity.WARNING,
                            "is in alarm",
                            share(alarm, total, "slot") + " are over a load threshold.",
                            "Look for what loads its nodes, or raise the threshold if that load is usual.",
                            null);
        };
    }
}
