package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.ClearErrorAction;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** A queue with broken slots, beyond those of nodes that do not answer and so have their own alerts. */
@Component(service = Rule.class)
public final class QueueInError extends QueueRule {

    public QueueInError() {
        super("queue-error", "Queue in error", Set.of(Part.QUEUES, Part.NODES));
    }

    @Override
    Judge judge(Look look) {
        Map<String, Long> silent = cores(look, node -> node.is(Mark.NOT_RESPONDING) || node.is(Mark.FUTURE));
        return queue -> {
            if (!(queue.slots() instanceof Queue.SlotCounts slots) || slots.error() == 0) {
                return null;
            }
            long broken = slots.error() - silent.getOrDefault(queue.name(), 0L);
            if (broken <= 0) {
                look.unsure(queue.name());
                return null;
            }
            return finding(
                    queue,
                    Severity.SERIOUS,
                    "is in error",
                    share(broken, slots.total(), "slot") + " are broken; its states are "
                            + Words.quote(queue.nativeState()) + ".",
                    "Read the cause with qstat -f -explain E, mend it, and then clear the error.",
                    new ClearErrorAction(List.of(queue.name())));
        };
    }
}
