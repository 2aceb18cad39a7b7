package org.batchdeck.resources.internal.occupancy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Node;

/**
 * What holds a cluster's nodes in {@code [from, to)}, in epoch seconds.
 *
 * @param occupants by their starts
 * @param knownFrom jobs that ended before this are missing
 */
public record Occupancy(
        List<Node> nodes,
        List<Occupant> occupants,
        long from,
        long to,
        long now,
        long knownFrom,
        List<Notice> notices) {
    /**
     * What one occupant holds of one node.
     *
     * @param index among the occupants
     */
    record Share(int index, Occupant occupant, double cores) {}

    /**
     * The shares of each node, by their starts; under the empty name, what has no nodes. Schedulers give an occupant's total, which
     * is spread by the nodes' sizes, so whole nodes come out whole. An unknown total is taken for whole nodes.
     */
    Map<String, List<Share>> byNode() {
        Map<String, Integer> sizes = HashMap.newHashMap(nodes.size());
        nodes.forEach(node -> sizes.put(node.name(), sizeOf(node)));
        Map<String, List<Share>> shares = HashMap.newHashMap(nodes.size());
        for (int index = 0; index < occupants.size(); index++) {
            Occupant one = occupants.get(index);
            List<String> hosts = one.hosts().isEmpty() ? List.of("") : one.hosts();
            double whole = 0;
            for (String host : hosts) {
                whole += sizes.getOrDefault(host, 1);
            }
            double part = one.cores() == null ? 1 : one.cores() / whole;
            for (String host : hosts) {
                shares.computeIfAbsent(host, name -> new ArrayList<>())
                        .add(new Share(index, one, part * sizes.getOrDefault(host, 1)));
            }
        }
        return shares;
    }

    static int sizeOf(Node node) {
        return Math.max(1, Objects.requireNonNullElse(node.installed().cores(), 1));
    }
}
