package org.batchdeck.connector.gridengine.internal.live;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.schema.QueueSchema;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;

/** Cluster queues, summed from their instances. In qstat -g c, an instance in two like states would count twice. */
final class Queues {
    private Queues() {}

    static List<Queue> of(List<Instance> instances, Site site) {
        Config config = site.config();
        Map<String, List<Instance>> byQueue = new TreeMap<>();
        config.queues().keySet().forEach(name -> byQueue.put(name, new ArrayList<>()));
        instances.forEach(instance -> byQueue.computeIfAbsent(instance.queue(), name -> new ArrayList<>())
                .add(instance));
        return byQueue.entrySet().stream()
                .map(queue -> queue(
                        queue.getKey(), queue.getValue(), config, site.gates().isStopped(queue.getKey())))
                .toList();
    }

    private static Queue queue(String name, List<Instance> instances, Config config, boolean stopped) {
        long limit = Collections.max(config.limits(name));
        Map<String, String> settings = new HashMap<>(config.queues().getOrDefault(name, Map.of()));
        settings.values().removeIf(Set.of("NONE", "INFINITY")::contains);
        settings.remove("qname");
        return new Queue(
                name,
                // Grid Engine accepts jobs for a queue whatever its state.
                instances.stream().anyMatch(instance -> instance.obstacle().isEmpty() && !instance.is("u"))
                        ? QueueState.OPEN
                        : QueueState.STOPPED,
                instances.stream()
                        .map(Instance::state)
                        .filter(state -> !state.isEmpty())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" ")),
                false,
                limit == Long.MAX_VALUE ? null : limit,
                Map.copyOf(settings),
                new Queue.SlotCounts(
                        instances.stream().mapToLong(Instance::slots).sum(),
                        instances.stream().mapToLong(Instance::used).sum(),
                        Math.max(
                                0,
                                instances.stream()
                                        .filter(instance -> instance.state().isEmpty())
                                        .mapToLong(instance -> instance.slots() - instance.used())
                                        .sum()),
                        slots(instances, "a"),
                        slots(instances, Instance.DISABLED),
                        slots(instances, Instance.SUSPENDED),
                        slots(instances, Instance.BROKEN)),
                null,
                QueueSchema.settings(config.queues().getOrDefault(name, Map.of()), stopped));
    }

    private static long slots(List<Instance> instances, String states) {
        return instances.stream()
                .filter(instance -> instance.is(states))
                .mapToLong(Instance::slots)
                .sum();
    }
}
