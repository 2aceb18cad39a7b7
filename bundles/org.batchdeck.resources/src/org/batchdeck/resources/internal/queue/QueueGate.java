package org.batchdeck.resources.internal.queue;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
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

    public QueueState state() {
        return state;
    }

    public List<Action> actions(Editing queues, List<String> names) {
        return queues.actions(
                EditAction.Verb.MODIFY,
                names,
                Map.of(QueueSetting.STATE.id(), state.word()),
                Map.of(),
                ZonedDateTime.now(ZoneOffset.UTC));
    }
}
