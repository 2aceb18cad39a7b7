package org.batchdeck.ui.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives each vertex that is joined to the centre its layer: 0 for the centre, negative before it and positive after it. */
final class Layers {
    private Layers() {}

    static Map<String, Integer> of(Network network) {
        Map<String, Integer> layers = new HashMap<>();
        depths(network, Network.Edge::to, Network.Edge::from).forEach((key, depth) -> layers.put(key, -depth));
        layers.putAll(depths(network, Network.Edge::from, Network.Edge::to));
        return layers;
    }

    /** By the longest way from the centre, so that edges run forwards. One that closes a circle is passed over. */
    private static Map<String, Integer> depths(
            Network network, Function<Network.Edge, String> near, Function<Network.Edge, String> far) {
        Map<String, List<String>> next = network.edges().stream()
                .collect(Collectors.groupingBy(near, Collectors.mapping(far, Collectors.toList())));
        Map<String, Integer> depths = new HashMap<>(Map.of(network.centre(), 0));
        Set<String> settled = new HashSet<>();
        for (String key : inOrder(network.centre(), next)) {
            settled.add(key);
            int beyond = depths.getOrDefault(key, 0) + 1;
            next.getOrDefault(key, List.of()).stream()
                    .filter(other -> !settled.contains(other))
                    .forEach(other -> depths.merge(other, beyond, Math::max));
        }
        return depths;
    }

    /** Each before all that it leads to. A chain may be too long for recursion. */
    private static Deque<String> inOrder(String start, Map<String, List<String>> next) {
        Deque<String> order = new ArrayDeque<>();
        Deque<String> path = new ArrayDeque<>(List.of(start));
        Map<String, Iterator<String>> ahead = new HashMap<>();
        while (!path.isEmpty()) {
            Iterator<String> rest = ahead.computeIfAbsent(
                    path.getFirst(), key -> next.getOrDefault(key, List.of()).iterator());
            if (!rest.hasNext()) {
                order.push(path.pop());
            } else if (rest.next() instanceof String other && !ahead.containsKey(other)) {
                path.push(other);
            }
        }
        return order;
    }
}
