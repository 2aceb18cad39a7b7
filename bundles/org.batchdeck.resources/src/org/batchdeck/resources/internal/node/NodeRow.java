package org.batchdeck.resources.internal.node;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Node;
import org.batchdeck.resources.internal.map.Racks;
import org.jspecify.annotations.Nullable;

/**
 * A row of the dataset {@code nodes}: what the scheduler says of a node, and what Batchdeck adds.
 *
 * @param settings the scheduler's over the kept ones, by their ids
 * @param kept null unless the drain that it explains lasts
 * @param seen when the node was read
 */
public record NodeRow(
        Node node,
        Map<String, String> settings,
        @Nullable KeptReason kept,
        Instant seen,
        Racks.@Nullable Place place,
        ActiveTimes.@Nullable Active active) {

    /** With nothing added. */
    public static NodeRow of(Node node) {
        return of(node, Map.of(), Instant.now());
    }

    public static NodeRow of(Node node, Map<String, String> notes, Instant seen) {
        if (notes.isEmpty()) {
            return new NodeRow(node, node.details().settings(), null, seen, null, null);
        }
        Map<String, String> settings = new HashMap<>(notes);
        settings.putAll(node.details().settings());
        KeptReason kept = KeptReason.in(notes)
                .filter(reason -> KeptReason.lastsOn(node) && !reason.given().isAfter(seen))
                .orElse(null);
        return new NodeRow(node, settings, kept, seen, null, null);
    }

    /** The names in a table of nodes. */
    public static List<String> namesIn(Table nodes) {
        int name = nodes.indexOf("name");
        return IntStream.range(0, nodes.size())
                .mapToObj(row -> String.valueOf(nodes.value(row, name)))
                .toList();
    }

    NodeRow with(Racks.@Nullable Place where, ActiveTimes.@Nullable Active busy) {
        return new NodeRow(node, settings, kept, seen, where, busy);
    }

    /** Why it is out of service: a kept reason, and whatever the scheduler has found by itself. */
    public @Nullable String reason() {
        return kept == null ? node.reason() : node.reason() == null ? kept.text() : kept.text() + "; " + node.reason();
    }

    /** Cores that a new job could have. */
    public static @Nullable Integer available(Node node) {
        return less(node.coresInService(), node);
    }

    /** Cores that no job holds, whether or not one could. */
    public static @Nullable Integer unallocated(Node node) {
        return less(node.installed().cores(), node);
    }

    private static @Nullable Integer less(@Nullable Integer cores, Node node) {
        Integer allocated = node.allocated().cores();
        return cores == null || allocated == null ? null : Math.max(0, cores - allocated);
    }
}
