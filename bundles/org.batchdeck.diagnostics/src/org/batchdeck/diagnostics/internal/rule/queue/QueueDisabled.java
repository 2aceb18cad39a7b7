package org.batchdeck.diagnostics.internal.rule.queue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;

/** A queue that someone has closed, wholly or for new jobs. */
@Component(service = Rule.class)
public final class QueueDisabled extends QueueRule {
    private static final Property AFTER = lasting("", "For how long it must be so; unset is at once.");

    public QueueDisabled() {
        super("queue-disabled", "Queue disabled", Set.of(Part.QUEUES), AFTER);
    }

    @Override
    Judge judge(Look look) {
        Optional<Schema> schema = Schema.of(look.cluster(), Equipment.QUEUE.id())
                .filter(known -> known.setting(QueueSetting.STATE.id()).isPresent());
        return queue -> {
            // A queue with slots of its own also stops when they are all broken or suspended, which other rules tell.
            boolean disabled = queue.state() != QueueState.OPEN
                    && queue.state() != QueueState.UNKNOWN
                    && (!(queue.slots() instanceof Queue.SlotCounts slots) || slots.disabled() > 0);
            return !disabled || look.lasted(queue.name()) < look.number(AFTER)
                    ? null
                    : finding(
                            queue,
                            Severity.WARNING,
                            queue.state() == QueueState.DRAINING ? "accepts no jobs" : "starts no jobs",
                            "It is " + queue.state().word() + ", which the scheduler calls "
                                    + Words.quote(queue.nativeState()) + ".",
                            "Open it, or acknowledge this if it is meant to stay so.",
                            schema.map(known -> new EditAction(
                                            known,
                                            EditAction.Verb.MODIFY,
                                            List.of(queue.name()),
                                            Map.of(QueueSetting.STATE.id(), QueueState.OPEN.word())))
                                    .orElse(null));
        };
    }
}
