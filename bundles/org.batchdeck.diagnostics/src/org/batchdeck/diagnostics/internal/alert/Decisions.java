package org.batchdeck.diagnostics.internal.alert;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;

/**
 * What a team has decided about its alerts.
 *
 * @param acknowledgements by the alerts' ids
 * @param silences by their own ids
 * @param rules by the rules' ids
 */
public record Decisions(
        Map<String, Acknowledgement> acknowledgements, Map<String, Silence> silences, Map<String, Tuning> rules) {
    static final Decisions NONE = new Decisions(Map.of(), Map.of(), Map.of());

    public Decisions {
        acknowledgements = new TreeMap<>(acknowledgements);
        silences = new TreeMap<>(silences);
        rules = new TreeMap<>(rules);
    }

    static Document<Decisions> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "alert-decisions", Decisions.class, 1, NONE);
    }

    Tuning tuning(String rule) {
        return rules.getOrDefault(rule, Tuning.USUAL);
    }

    /** The alerts with their acknowledgements, and the open ones with the silences of this moment. */
    List<Alert> appliedTo(List<Alert> alerts, Instant moment) {
        List<Map.Entry<Predicate<Alert>, Instant>> holding = silences.values().stream()
                .filter(one -> one.holds(moment))
                .sorted(Comparator.comparing(Silence::until).reversed())
                .map(one -> Map.entry(one.scope(), one.until()))
                .toList();
        return alerts.stream()
                .map(alert -> alert.handled(
                        acknowledgements.containsKey(alert.id())
                                ? acknowledgements.get(alert.id())
                                : alert.acknowledgement(),
                        alert.cleared() != null
                                ? alert.silencedUntil()
                                : holding.stream()
                                        .filter(one -> one.getKey().test(alert))
                                        .map(Map.Entry::getValue)
                                        .findFirst()
                                        .orElse(null)))
                .toList();
    }

    Set<String> keys() {
        return Stream.of(acknowledgements, silences, rules)
                .flatMap(map -> map.keySet().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Decisions only(Predicate<String> wanted) {
        Decisions some = new Decisions(acknowledgements, silences, rules);
        Stream.of(some.acknowledgements, some.silences, some.rules)
                .forEach(map -> map.keySet().removeIf(wanted.negate()));
        return some;
    }

    Decisions with(Decisions more) {
        Decisions all = new Decisions(acknowledgements, silences, rules);
        all.acknowledgements.putAll(more.acknowledgements);
        all.silences.putAll(more.silences);
        all.rules.putAll(more.rules);
        return all;
    }
}
