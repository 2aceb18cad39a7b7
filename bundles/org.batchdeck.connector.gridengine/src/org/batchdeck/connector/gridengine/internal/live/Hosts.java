package org.batchdeck.connector.gridengine.internal.live;

import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** The execution hosts and their queue instances, from one call of qhost, which gives both nodes and queues. */
public final class Hosts {
    static final String SILENT = "its execd does not answer";
    private static final String SLOTS_IN = "slots in ";
    private static final String LIMIT = "slots limit";

    private final Map<String, Element> hosts = new LinkedHashMap<>();
    private final Map<String, List<Instance>> instances = new HashMap<>();

    public Hosts(Commands commands, Config config) {
        String resources = Stream.concat(
                        Stream.of("slots", "mem_total", "mem_used", "cpu", "swap_total", "swap_used"),
                        config.complexes().consumables().stream())
                .distinct()
                .collect(Collectors.joining(","));
        commands.xml(
                List.of("qhost", "-xml", "-q", "-F", resources),
                Set.of("qhost"),
                element -> element.is("host"),
                host -> {
                    if (!host.label().equals("global")) {
                        hosts.put(host.label(), host);
                        instances.put(
                                host.label(),
                                host.all("queue").stream()
                                        .map(Instance::of)
                                        .sorted(Comparator.comparing(Instance::queue))
                                        .toList());
                    }
                });
    }

    List<String> names() {
        return List.copyOf(hosts.keySet());
    }

    /** By queue, whether each host's instance has been disabled. */
    Map<String, Map<String, Boolean>> disabled() {
        Map<String, Map<String, Boolean>> byQueue = new HashMap<>();
        instances.forEach((host, own) -> own.stream()
                .filter(one -> !one.is("o"))
                .forEach(one -> byQueue.computeIfAbsent(one.queue(), name -> new HashMap<>())
                        .put(host, one.is("d"))));
        return byQueue;
    }

    /** Without what only qconf tells. */
    public List<Node> nodes() {
        return hosts.values().stream()
                .map(host -> node(host, instances.getOrDefault(host.label(), List.of())))
                .toList();
    }

    public List<Node> nodes(Site site) {
        return nodes().stream()
                .map(node -> Equipping.of(node, Objects.requireNonNull(hosts.get(node.name())), site))
                .toList();
    }

    public List<Queue> queues(Site site) {
        return Queues.of(instances.values().stream().flatMap(List::stream).toList(), site);
    }

    /** How many slots some of a node's queues can fill at once, which may be more than its cores. */
    public static int slots(Node node, Predicate<String> queues) {
        int offered = node.queues().stream()
                .filter(queues)
                .mapToInt(queue -> Integer.parseInt(
                        node.extra().getOrDefault(SLOTS_IN + queue, "0").replaceFirst(".*/", "")))
                .sum();
        return Math.min(
                offered, Objects.requireNonNullElse(Amounts.count(node.extra().get(LIMIT)), offered));
    }

    private static Node node(Element host, List<Instance> queues) {
        Map<String, String> values = host.labelled("hostvalue");
        values.values().removeIf("-"::equals);
        Double load = Amounts.number(values.get("load_avg"));
        boolean silent = queues.isEmpty()
                ? !values.containsKey("mem_used")
                : // A new instance is unknown until its host next reports.
                queues.stream().allMatch(queue -> queue.is("u"));
        int used = queues.stream().mapToInt(Instance::used).sum();
        Integer slots = slots(host, queues, Amounts.count(values.get("num_proc")), used);
        List<String> obstacles =
                queues.stream().flatMap(queue -> queue.obstacle().stream()).toList();
        NodeState state;
        String reason = null;
        if (silent) {
            state = NodeState.DOWN;
            reason = SILENT;
        } else if (obstacles.size() == queues.size()) {
            boolean broken = queues.stream().anyMatch(queue -> queue.is("Ec"));
            state = broken ? NodeState.DOWN : used > 0 ? NodeState.DRAINING : NodeState.DRAINED;
            reason = queues.isEmpty() ? "it is in no queue" : String.join(", ", obstacles);
        } else {
            state = used == 0 ? NodeState.IDLE : slots != null && used >= slots ? NodeState.ALLOCATED : NodeState.MIXED;
        }
        Map<String, String> extra = new HashMap<>(values);
        queues.forEach(queue -> extra.put(SLOTS_IN + queue.queue(), queue.used() + "/" + queue.slots()));
        resource(host, "slots", "hc")
                .map(Amounts::count)
                .ifPresent(left -> extra.put(LIMIT, Integer.toString(left + used)));
        return new Node(
                host.label(),
                state,
                queues.stream()
                        .filter(queue -> !queue.state().isEmpty())
                        .map(queue -> queue.queue() + "=" + queue.state())
                        .collect(Collectors.joining(" ")),
                reason,
                queues.stream().map(Instance::queue).toList(),
                Stanzas.items(values.get("arch_string")),
                new Resources(slots, 1, null, measured(host, values, "mem_total")),
                new Resources(used, used > 0 ? 1 : 0, null, null),
                silent
                        ? Node.Readings.UNKNOWN
                        : new Node.Readings(
                                load,
                                measured(host, values, "mem_used"),
                                queues.stream().anyMatch(queue -> queue.is("aA")),
                                busyCores(host, values),
                                null,
                                null),
                Map.copyOf(extra));
    }

    /**
     * Queues on one host commonly each offer all of its processors, so their slots cannot be added up. The host's own
     * limit on slots settles it, where it has one.
     */
    private static @Nullable Integer slots(
            Element host, List<Instance> queues, @Nullable Integer processors, int used) {
        if (queues.isEmpty()) {
            return processors;
        }
        IntSummaryStatistics offered = queues.stream().mapToInt(Instance::slots).summaryStatistics();
        Integer left = Amounts.count(resource(host, "slots", "hc").orElse(null));
        int most = left != null ? left + used : Math.max(offered.getMax(), Objects.requireNonNullElse(processors, 0));
        return (int) Math.min(offered.getSum(), most);
    }

    /** The load value cpu is a percentage of all the host's processors. */
    private static @Nullable Double busyCores(Element host, Map<String, String> values) {
        Double percent = Amounts.number(resource(host, "cpu", "hl").orElse(null));
        Integer processors = Amounts.count(values.get("num_proc"));
        return percent == null || processors == null ? null : Double.valueOf(percent * processors / 100);
    }

    /** As a resource it has two more digits than in the host's own line. */
    static @Nullable Long measured(Element host, Map<String, String> values, String name) {
        return Amounts.whole(resource(host, name, "hl").orElse(values.get(name)));
    }

    static Optional<String> resource(Element host, String name, String dominance) {
        return host.all("resourcevalue").stream()
                .filter(value -> value.label().equals(name) && value.dominance().equals(dominance))
                .map(Element::text)
                .findFirst();
    }
}
