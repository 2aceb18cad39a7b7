package org.batchdeck.diagnostics.internal.alert;

import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.rule.Rule;

/**
 * Keeps the alerts that it covers from being counted or sent. What is empty covers all.
 *
 * @param hosts a {@link HostList}; it covers the alerts of nodes that are all among them
 * @param window the maintenance window that gave its times
 */
public record Silence(
        String id,
        String rule,
        String subject,
        String hosts,
        Instant from,
        Instant until,
        String window,
        String note,
        String by) {
    /** Whether it covers an alert, whatever the time. */
    Predicate<Alert> scope() {
        Set<String> nodes = new HashSet<>(HostList.expand(hosts));
        return alert -> (rule.isEmpty() || rule.equals(alert.rule()))
                && (subject.isEmpty() || subject.equals(alert.subject()))
                && (hosts.isEmpty() || (alert.category() == Rule.Category.HOST && nodes.containsAll(alert.items())));
    }

    boolean holds(Instant moment) {
        return !moment.isBefore(from) && moment.isBefore(until);
    }

    String covers() {
        return (rule.isEmpty() ? "all alerts" : rule)
                + (subject.isEmpty() ? "" : " of " + subject)
                + (hosts.isEmpty() ? "" : " on " + hosts);
    }
}
