package org.batchdeck.connector.gridengine.internal.live;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Element;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.gridengine.internal.schema.NodeSchema;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** Adds to a node of qhost's list what its definition tells: features, consumables, marks and settings. */
final class Equipping {
    private Equipping() {}

    static Node of(Node node, Element host, Site site) {
        Map<String, String> values = node.extra();
        Map<String, String> settings = site.settings(node.name());
        Complexes complexes = site.config().complexes();
        Map<String, NodeDetails.Consumable> consumables = consumables(host, site);
        NodeDetails.Consumable memory = consumables.remove(complexes.memory());
        NodeDetails.Consumable gpus = complexes.consumed(complexes.gpu())
                ? consumables.getOrDefault(complexes.gpu(), new NodeDetails.Consumable(0, 0.0))
                : null;
        Set<NodeDetails.Mark> marks = marks(node, site);
        Integer cores = Amounts.count(values.get("m_core"));
        Integer threads = Amounts.count(values.get("m_thread"));
        String architecture = values.get("arch_string");
        Long installedMemory = node.installed().memoryBytes();
        return new Node(
                node.name(),
                node.state(),
                node.nativeState(),
                // That its queues are disabled is no reason for a drain, which Grid Engine has no place for.
                marks.contains(NodeDetails.Mark.DRAIN) && node.state() != NodeState.DOWN ? null : node.reason(),
                node.queues(),
                Stream.concat(node.features().stream(), Stanzas.items(settings.get(NodeSchema.FEATURES.id())).stream())
                        .toList(),
                new Resources(
                        node.installed().cores(),
                        node.installed().nodes(),
                        gpus == null ? null : Integer.valueOf((int) gpus.total()),
                        installedMemory == null && memory != null
                                ? Long.valueOf(Math.round(memory.total()))
                                : installedMemory),
                new Resources(
                        node.allocated().cores(),
                        node.allocated().nodes(),
                        gpus != null && gpus.allocated() instanceof Double held
                                ? Integer.valueOf((int) Math.round(held))
                                : null,
                        memory != null && memory.allocated() instanceof Double held
                                ? Long.valueOf(Math.round(held))
                                : null),
                node.readings(),
                new NodeDetails(
                        new NodeDetails.Hardware(
                                architecture,
                                system(architecture),
                                Amounts.count(values.get("m_socket")),
                                cores == null || threads == null || cores == 0
                                        ? null
                                        : Integer.valueOf(threads / cores),
                                null),
                        new NodeDetails.Space(
                                Hosts.measured(host, values, "swap_total"), Hosts.measured(host, values, "swap_used")),
                        NodeDetails.Space.UNKNOWN,
                        Map.copyOf(consumables),
                        marks,
                        NodeDetails.Times.UNKNOWN,
                        settings),
                values);
    }

    private static Set<NodeDetails.Mark> marks(Node node, Site site) {
        Set<NodeDetails.Mark> marks = new HashSet<>();
        if (site.gates().isDrained(node.name())) {
            marks.add(NodeDetails.Mark.DRAIN);
        }
        if (Hosts.SILENT.equals(node.reason())) {
            // The architecture outlives an execd, so a host without one has never reported.
            marks.add(
                    node.extra().containsKey("arch_string")
                            ? NodeDetails.Mark.NOT_RESPONDING
                            : NodeDetails.Mark.FUTURE);
        }
        return Set.copyOf(marks);
    }

    /** qhost gives what is left of each, unless a load value or the cluster's own count is lower. */
    private static Map<String, NodeDetails.Consumable> consumables(Element host, Site site) {
        Map<String, NodeDetails.Consumable> consumables = new HashMap<>();
        boolean idle =
                host.all("queue").stream().allMatch(queue -> Instance.of(queue).used() == 0);
        site.complexValues(host.label()).forEach((name, text) -> {
            if (!name.equals("slots")
                    && site.config().complexes().consumed(name)
                    && Amounts.number(text) instanceof Double total) {
                Double left = idle
                        ? total
                        : Amounts.number(Hosts.resource(host, name, "hc").orElse(null));
                consumables.put(
                        name,
                        new NodeDetails.Consumable(
                                total, left == null ? null : Double.valueOf(Math.max(0, total - left))));
            }
        });
        return consumables;
    }

    /** From a name such as {@code lx-amd64}. */
    private static @Nullable String system(@Nullable String architecture) {
        return architecture == null
                ? null
                : Map.of(
                                "lx", "Linux", "ulx", "Linux", "sol", "Solaris", "darwin", "macOS", "fbsd", "FreeBSD",
                                "aix", "AIX", "win", "Windows")
                        .get(architecture.replaceFirst("[^a-z].*", ""));
    }
}
