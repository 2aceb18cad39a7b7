package org.batchdeck.connector.usage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds a node by what something else calls it, with or without its domain. */
public final class NodeNames {
    private final Map<String, String> exact = new HashMap<>();
    private final Map<String, List<String>> byShortName = new HashMap<>();

    public NodeNames(Collection<String> nodes) {
        for (String node : Set.copyOf(nodes)) {
            exact.put(node.toLowerCase(Locale.ROOT), node);
            byShortName
                    .computeIfAbsent(shortName(node), key -> new ArrayList<>())
                    .add(node);
        }
    }

    /** Empty also where several would fit, or the two name different domains. */
    public Optional<String> match(String host) {
        String same = exact.get(host.toLowerCase(Locale.ROOT));
        List<String> like = byShortName.getOrDefault(shortName(host), List.of());
        return same != null
                ? Optional.of(same)
                : like.size() == 1 && !(host.contains(".") && like.getFirst().contains("."))
                        ? Optional.of(like.getFirst())
                        : Optional.empty();
    }

    /** In lower case and without its domain. An address stays whole. */
    public static String shortName(String host) {
        int dot = host.indexOf('.');
        return (dot < 0 || Character.isDigit(host.charAt(host.length() - 1)) ? host : host.substring(0, dot))
                .toLowerCase(Locale.ROOT);
    }
}
