package org.batchdeck.diagnostics.internal.alert;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.text.Words;

/**
 * A step in an alert's life.
 *
 * @param alert as it is now
 */
public record AlertEvent(Kind kind, Instant time, Alert alert) {
    /** Each happens at most once to an alert. */
    public enum Kind {
        ROSE,
        ACKNOWLEDGED,
        CLEARED
    }

    /** The same in every process, and after every restart. */
    public String id() {
        return alert.id() + "-" + Words.id(kind.name());
    }

    /** Oldest first. */
    static List<AlertEvent> of(List<Alert> alerts, Period period) {
        List<AlertEvent> events = new ArrayList<>();
        for (Alert alert : alerts) {
            events.add(new AlertEvent(Kind.ROSE, alert.first(), alert));
            if (alert.acknowledgement() instanceof Acknowledgement taken) {
                events.add(new AlertEvent(Kind.ACKNOWLEDGED, taken.time(), alert));
            }
            if (alert.cleared() instanceof Instant cleared) {
                events.add(new AlertEvent(Kind.CLEARED, cleared, alert));
            }
        }
        return events.stream()
                .filter(event -> period.holds(event.time))
                .sorted(Comparator.comparing(AlertEvent::time))
                .toList();
    }
}
