package org.batchdeck.resources.internal.queue;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;

/** Opening and closing queues, which is an edit of their state. */
public enum QueueGate {
    OPEN("Open", QueueState.OPEN),
    CLOSE("Close", QueueState.CLOSED);

    private final String phrase;
    private final QueueState state;

    QueueGate(String phrase, QueueState state) {
        this.phrase = phrase;
        this.state = state;
    }

    public String phrase() {
        return phrase;
    }

    /** A scheduler that cannot refuse jobs has its queues closed by stopping them. */
    public QueueState stateIn(Schema schema) {
        boolean known = schema.setting(QueueSetting.STATE.id())
                .map(setting -> setting.description().choices().contains(state.word()))
                .orElse(true);
        return known || this == OPEN ? state : QueueState.STOPPED;
    }

    public List<Action> actions(Editing queues, List<String> names) {
        return queues.actions(
                EditAction.Verb.MODIFY,
                names,
                Map.of(QueueSetting.STATE.id(), stateIn(queues.schema()).word()),
                Map.of(),
                ZonedDateTime.now(ZoneOffset.UTC));
    }
}
