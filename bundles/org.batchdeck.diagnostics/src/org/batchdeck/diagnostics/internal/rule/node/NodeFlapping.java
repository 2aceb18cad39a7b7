package org.batchdeck.diagnostics.internal.rule.node;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Look;
import org.batchdeck.connector.rule.Rule;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.batchdeck.diagnostics.internal.alert.Ledger;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A node that goes out and comes back again and again, as its own alerts tell. */
@Component(service = Rule.class)
public final class NodeFlapping extends NodeRule {
    private static final Property TIMES = threshold(
                    "TIMES", "Outages", ValueForm.COUNT, "3", "How many outages are too many.")
            .within(2, 1000);
    private static final Property WITHIN = threshold(
                    "WITHIN", "Within", ValueForm.DURATION, "6h", "The time in which they count, up to a day.")
            .within(60, 86_400);

    private final Documents documents;

    @Activate
    public NodeFlapping(@Reference Documents documents) {
        super("node-flapping", "Node flapping", TIMES, WITHIN);
        this.documents = documents;
    }

    @Override
    Judge judge(Look look) {
        double most = look.number(TIMES);
        long within = (long) look.number(WITHIN);
        Ledger ledger = Ledger.of(documents, look.cluster()).read();
        Map<String, Integer> outages = new HashMap<>();
        Map<String, Instant> outUntil = new HashMap<>();
        Stream.concat(ledger.cleared().stream(), ledger.open().stream())
                .filter(alert -> Set.of("node-down", "node-unreachable").contains(alert.rule())
                        && look.secondsSince(alert.last()) <= within)
                .sorted(Comparator.comparing(Alert::first))
                .forEach(alert -> alert.items().forEach(name -> {
                    // One outage may pass from one rule to the other, or to its rack's alert and back.
                    Instant until = outUntil.getOrDefault(name, Instant.MIN);
                    outages.merge(name, alert.first().isAfter(until) ? 1 : 0, Integer::sum);
                    outUntil.put(
                            name,
                            Collections.max(List.of(until, Objects.requireNonNullElse(alert.cleared(), Instant.MAX))));
                }));
        return node -> outages.get(node.name()) instanceof Integer times && times >= most
                ? finding(
                        node,
                        Severity.WARNING,
                        "keeps failing and returning",
                        "It was out " + times + " times in " + Durations.format(within) + ".",
                        "Drain it, and check its cables, power supply and daemon's log.",
                        draining(node))
                : null;
    }
}
