package org.batchdeck.diagnostics.internal.alert;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.rule.Finding.Severity;
import org.batchdeck.connector.rule.Rule;
import org.jspecify.annotations.Nullable;

/** Makes one finding of those that one rule has for most of a rack. */
final class RackGrouping {
    private static final String RACK = "rack ";
    private static final int FEWEST = 3;

    private final Supplier<Map<String, String>> source;
    private @Nullable Map<String, String> racks;
    private Map<String, Long> sizes = Map.of();

    /** @param source gives each node's rack, and is asked at most once */
    RackGrouping(Supplier<Map<String, String>> source) {
        this.source = source;
    }

    /** A rack whose alert is open keeps it until one node is left, so that a repair does not raise an alert for each of the rest. */
    Verdict of(Verdict verdict, Ledger ledger) {
        if (verdict.rule().category() != Rule.Category.HOST
                || verdict.findings().size() < 2) {
            return verdict;
        }
        Set<String> open = ledger.open().stream()
                .filter(alert -> alert.rule().equals(verdict.rule().id()))
                .map(Alert::subject)
                .collect(Collectors.toSet());
        Map<String, String> places = racks();
        List<Finding> findings = new ArrayList<>();
        verdict.findings().stream()
                .collect(Collectors.groupingBy(
                        one -> places.getOrDefault(one.subject(), ""), TreeMap::new, Collectors.toList()))
                .forEach((rack, own) -> {
                    long size = sizes.getOrDefault(rack, 0L);
                    boolean most = open.contains(RACK + rack)
                            ? own.size() > 1
                            : own.size() >= FEWEST && 2L * own.size() >= size;
                    if (most && !rack.isEmpty()) {
                        findings.add(joined(verdict.rule(), rack, size, own));
                    } else {
                        findings.addAll(own);
                    }
                });
        return verdict.finding(findings);
    }

    private Map<String, String> racks() {
        if (racks == null) {
            racks = source.get();
            sizes = racks.values().stream().collect(Collectors.groupingBy(rack -> rack, Collectors.counting()));
        }
        return racks;
    }

    private static Finding joined(Rule rule, String rack, long size, List<Finding> own) {
        List<String> nodes = own.stream().map(Finding::subject).toList();
        Finding worst = Collections.max(own, Comparator.comparing(Finding::severity));
        List<NodeAction> remedies = own.stream()
                .flatMap(one -> one.remedy() instanceof NodeAction action ? Stream.of(action) : Stream.empty())
                .toList();
        NodeAction remedy = remedies.isEmpty()
                ? null
                : remedies.getFirst()
                        .only(remedies.stream()
                                .filter(one -> one.verb() == remedies.getFirst().verb())
                                .flatMap(one -> one.items().stream())
                                .toList());
        return new Finding(
                worst.severity().isAtLeast(Severity.SERIOUS) ? Severity.CRITICAL : worst.severity(),
                RACK + rack,
                rule.title() + ": " + nodes.size() + " of the " + size + " nodes in rack " + rack + ".",
                "The nodes are " + HostList.compress(nodes) + ". On " + worst.subject() + ": " + worst.evidence(),
                "Look first at what the rack shares, such as its power, switch and cooling. " + worst.advice(),
                new Link("nodes", Filter.term("name", nodes)),
                remedy,
                nodes);
    }
}
