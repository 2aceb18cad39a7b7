package org.batchdeck.cli.internal.commands;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.task.Tasks;
import org.batchdeck.connector.text.Words;

/** An agent's clusters as their profiles stand now. One that cannot be opened is left out, and each change is logged. */
final class Roster implements Supplier<List<Cluster>> {
    private final Clusters clusters;
    private final List<String> named;
    private final boolean quiet;
    private final Tasks.Log log;
    /** For each name, its cluster or the sentence that says why there is none. */
    private Map<String, Object> before = Map.of();

    /**
     * @param named none for all but the demo
     * @param quiet whether only failures are logged
     */
    Roster(Clusters clusters, List<String> named, boolean quiet, Tasks.Log log) {
        this.clusters = clusters;
        this.named = named.stream()
                .map(name -> Words.choose("cluster", name, clusters.names(), known -> known))
                .toList();
        this.quiet = quiet;
        this.log = log;
    }

    List<String> names() {
        return clusters.names().stream()
                .filter(name -> named.isEmpty() ? !name.equals(Clusters.DEMO) : named.contains(name))
                .toList();
    }

    boolean isWhole() {
        return before.values().stream().allMatch(Cluster.class::isInstance);
    }

    @Override
    public List<Cluster> get() {
        Map<String, Object> now = new LinkedHashMap<>();
        for (String name : names()) {
            Object found;
            try {
                found = clusters.get(name);
            } catch (Fault fault) {
                found = fault.sentence();
            }
            if (!found.equals(before.get(name)) && !(quiet && found instanceof Cluster)) {
                log.event(
                        name,
                        found instanceof String why
                                ? "Failed: " + why
                                : before.containsKey(name) ? "Its profile has changed." : "Taken on.");
            }
            now.put(name, found);
        }
        before.keySet().stream().filter(name -> !now.containsKey(name)).forEach(name -> {
            log.event(name, "Its profile has been removed.");
            clusters.disconnect(name);
        });
        before = now;
        return now.values().stream()
                .filter(Cluster.class::isInstance)
                .map(Cluster.class::cast)
                .toList();
    }
}
