package org.batchdeck.organization.internal.charge;

import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.jspecify.annotations.Nullable;

/**
 * The months that are closed, and the adjustments that people have entered.
 *
 * @param closings by month, as 2026-03. They follow each other without a gap.
 * @param adjustments by id; they stay when their month is closed
 */
public record Books(Map<String, Closing> closings, Map<String, Line> adjustments) {
    /**
     * How a month was closed.
     *
     * @param reason why it was closed over a likely gap; empty if there was none
     * @param lines the name of the document that holds them
     * @param nodeTypes a host list for each type, as they were then
     */
    public record Closing(String person, Instant time, String reason, String lines, Map<String, String> nodeTypes) {}

    public static Document<Books> document(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "statements", Books.class, 1, new Books(Map.of(), Map.of()));
    }

    public NavigableSet<YearMonth> closed() {
        return closings.keySet().stream().map(YearMonth::parse).collect(Collectors.toCollection(TreeSet::new));
    }

    public Optional<Closing> closing(YearMonth month) {
        return Optional.ofNullable(closings.get(month.toString()));
    }

    /** The month that takes the corrections; empty until one is closed. */
    public Optional<YearMonth> nextOpen() {
        return closings.isEmpty()
                ? Optional.empty()
                : Optional.of(closed().last().plusMonths(1));
    }

    /** In the order of their ids. */
    public List<Line> adjustmentsIn(YearMonth month) {
        return new TreeMap<>(adjustments)
                .values().stream()
                        .filter(line -> line.month().equals(month.toString()))
                        .toList();
    }

    public Books with(YearMonth month, Closing closing) {
        Map<String, Closing> all = new TreeMap<>(closings);
        all.put(month.toString(), closing);
        return new Books(all, adjustments);
    }

    /** @param adjustment null removes it */
    public Books with(String id, @Nullable Line adjustment) {
        Map<String, Line> all = new TreeMap<>(adjustments);
        if (adjustment == null) {
            all.remove(id);
        } else {
            all.put(id, adjustment);
        }
        return new Books(closings, all);
    }
}
