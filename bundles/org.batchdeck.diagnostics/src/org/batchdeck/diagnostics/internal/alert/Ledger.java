package org.batchdeck.diagnostics.internal.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.rule.Finding;
import org.jspecify.annotations.Nullable;

/**
 * The open alerts, those that have cleared in the last day or two, and how each rule's latest check went.
 *
 * @param checked when the rules were last asked
 */
public record Ledger(Instant checked, List<Alert> open, List<Alert> cleared, Map<String, Entry> rules) {
    static final Ledger NONE = new Ledger(Instant.EPOCH, List.of(), List.of(), Map.of());

    /**
     * @param read when what it last judged was read
     * @param partial the subjects whose open alerts have only been seen in a partial view, which so may clear them
     */
    record Entry(
            Verdict.Kind kind, Instant read, @Nullable String trouble, Map<String, Instant> seen, Set<String> partial) {
        static final Entry NONE = new Entry(Verdict.Kind.NOT_APPLICABLE, Instant.EPOCH, null, Map.of(), Set.of());
    }

    public static Document<Ledger> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "alerts", Ledger.class, 1, NONE);
    }

    Entry entry(String rule) {
        return rules.getOrDefault(rule, Entry.NONE);
    }

    boolean isFresh(Duration age, Instant now) {
        return Duration.between(checked, now).abs().compareTo(age) < 0;
    }

    /** Whether the same alerts are open, as badly, and the same rules could be checked. */
    boolean isLike(Ledger other) {
        return gist().equals(other.gist());
    }

    /** @param verdicts of every installed rule */
    Ledger after(List<Verdict> verdicts, Decisions decisions, Instant now) {
        Map<String, List<Alert>> byRule = new HashMap<>(open.stream().collect(Collectors.groupingBy(Alert::rule)));
        List<Alert> still = new ArrayList<>();
        Map<Alert, Alert.Ending> ended = new LinkedHashMap<>();
        Map<String, Entry> entries = new TreeMap<>();
        for (Verdict verdict : verdicts) {
            String id = verdict.rule().id();
            List<Alert> own = Objects.requireNonNullElse(byRule.remove(id), List.of());
            Entry last = entry(id);
            if (verdict.kind() == Verdict.Kind.FAILED) {
                still.addAll(own);
                entries.put(id, new Entry(verdict.kind(), last.read, verdict.trouble(), last.seen, last.partial));
            } else if (verdict.read().isBefore(last.read)
                    && last.kind == Verdict.Kind.CHECKED
                    && !last.read.isAfter(Instant.now())) {
                // Another process has judged a later reading.
                still.addAll(own);
                entries.put(id, last);
            } else {
                entries.put(id, settle(verdict, own, still, ended, now));
            }
        }
        byRule.values().forEach(orphans -> orphans.forEach(alert -> ended.put(alert, Alert.Ending.DROPPED)));
        List<Alert> gone = new ArrayList<>(cleared);
        ended.forEach((alert, how) ->
                gone.add(decisions.appliedTo(List.of(alert), now).getFirst().ended(how, now)));
        return new Ledger(now, still, gone, entries);
    }

    Ledger without(Set<String> archived) {
        return new Ledger(
                checked,
                open,
                cleared.stream().filter(alert -> !archived.contains(alert.id())).toList(),
                rules);
    }

    private Entry settle(
            Verdict verdict, List<Alert> own, List<Alert> still, Map<Alert, Alert.Ending> ended, Instant now) {
        Entry last = entry(verdict.rule().id());
        Map<String, Alert> left = new LinkedHashMap<>();
        own.forEach(alert -> left.put(alert.subject(), alert));
        Set<String> subjects = new HashSet<>();
        Set<String> partial = new TreeSet<>();
        Set<String> items = new HashSet<>();
        for (Finding finding : verdict.findings()) {
            if (subjects.add(finding.subject())) {
                Alert earlier = left.remove(finding.subject());
                Alert alert = Alert.of(verdict.rule(), finding, earlier, now);
                still.add(alert);
                items.addAll(alert.items());
                if (verdict.partial() && (earlier == null || last.partial.contains(alert.subject()))) {
                    partial.add(alert.subject());
                }
            }
        }
        for (Alert alert : left.values()) {
            boolean seenPartly = last.partial.contains(alert.subject());
            if (verdict.kind() != Verdict.Kind.OFF
                    && (verdict.sightings().unsure().contains(alert.subject()) || (verdict.partial() && !seenPartly))) {
                still.add(alert);
                if (seenPartly) {
                    partial.add(alert.subject());
                }
            } else {
                ended.put(
                        alert,
                        verdict.kind() != Verdict.Kind.CHECKED
                                ? Alert.Ending.DROPPED
                                : alert.items().stream().anyMatch(items::contains)
                                        ? Alert.Ending.REGROUPED
                                        : Alert.Ending.RECOVERED);
            }
        }
        return new Entry(
                verdict.kind(), verdict.read(), null, verdict.sightings().seen(), partial);
    }

    private Set<String> gist() {
        return Stream.concat(
                        open.stream().map(alert -> alert.id() + alert.severity()),
                        rules.entrySet().stream().map(rule -> rule.getKey() + rule.getValue().kind))
                .collect(Collectors.toSet());
    }
}
