package org.batchdeck.resources.internal.control;

import java.util.List;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;

/** Whether a scheduler starts jobs. */
public enum Scheduling implements Status {
    RUNNING(Tone.GOOD),
    /** Some queues are still stopped by a pause, and others start jobs. */
    PARTLY_PAUSED(Tone.WARNING),
    /** Its switch is off, or none of its queues starts jobs, whoever made it so. */
    PAUSED(Tone.WARNING),
    UNKNOWN(Tone.NEUTRAL);

    private final Tone tone;

    Scheduling(Tone tone) {
        this.tone = tone;
    }

    /** @param held the queues that a pause still keeps stopped */
    static Scheduling of(boolean switchedOff, Snapshot snapshot, Pause held) {
        if (switchedOff) {
            return PAUSED;
        }
        List<QueueState> states = snapshot.find(Part.QUEUES).orElse(List.of()).stream()
                .map(Queue::state)
                .toList();
        if (states.stream().anyMatch(Pause::starts)) {
            return held.queues().isEmpty() ? RUNNING : PARTLY_PAUSED;
        }
        return states.isEmpty() || states.contains(QueueState.UNKNOWN) ? UNKNOWN : PAUSED;
    }

    @Override
    public Tone tone() {
        return tone;
    }
}
