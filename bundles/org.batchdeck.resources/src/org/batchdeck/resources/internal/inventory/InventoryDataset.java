package org.batchdeck.resources.internal.inventory;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.NodeNote;
import org.batchdeck.resources.internal.node.NodeRow;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code inventory}. */
@Component
public final class InventoryDataset implements Dataset {
    private static final Parameter BY = new Parameter(
            "by",
            "Nodes of one kind have the same type, cores, memory and GPUs.",
            "kind",
            List.of("kind", "rack", "feature", "system", "total"));

    private static final List<Field<Group>> FIELDS = List.of(
            Field.of("group", "Group", Unit.TEXT, Group::name),
            Field.<Group>of(
                            "hosts",
                            "Node list",
                            Unit.HOSTS,
                            group -> HostList.compress(
                                    group.nodes().stream().map(Node::name).toList()))
                    .leadingTo(NodesDataset.ID, "name"),
            Field.of("nodes", "Nodes", Unit.COUNT, group -> group.nodes().size()),
            Field.of(
                    "out-of-service",
                    "Out of service",
                    Unit.COUNT,
                    group -> group.nodes().stream()
                            .filter(node -> Downtime.isOut(node.state()))
                            .count()),
            Field.of(
                    "cores",
                    "Cores",
                    Unit.COUNT,
                    group -> Totals.sum(group.nodes(), node -> node.installed().cores())),
            Field.of(
                    "memory",
                    "Memory",
                    Unit.BYTES,
                    group -> Totals.sum(group.nodes(), node -> node.installed().memoryBytes())),
            Field.of(
                    "gpus",
                    "GPUs",
                    Unit.COUNT,
                    group -> Totals.sum(group.nodes(), node -> node.installed().gpus())));

    private final NodesDataset nodes;

    record Group(String name, List<Node> nodes) {}

    @Activate
    public InventoryDataset(@Reference NodesDataset nodes) {
        this.nodes = nodes;
    }

    @Override
    public String id() {
        return "inventory";
    }

    @Override
    public String description() {
        return "The nodes and what they hold, summed by kind, rack, feature or operating system.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(BY);
    }

    @Override
    public Set<Part<?>> parts() {
        return nodes.parts();
    }

    @Override
    public Table read(Request request) {
        request.onlyCluster();
        String by = BY.in(request);
        Table all = nodes.read(request.with(NodesDataset.WITHOUT_HISTORY));
        Map<String, List<Node>> groups = new TreeMap<>(NaturalOrder::compare);
        for (int at = 0; at < all.size(); at++) {
            NodeRow row = (NodeRow) all.source(at);
            namesOf(row, by)
                    .forEach(name -> groups.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(row.node()));
        }
        return Table.of(
                        FIELDS,
                        groups.entrySet().stream()
                                .map(entry -> new Group(entry.getKey(), entry.getValue()))
                                .toList())
                .noting(all.notices());
    }

    private static List<String> namesOf(NodeRow row, String by) {
        Node node = row.node();
        NodeDetails.Hardware hardware = node.details().hardware();
        return switch (by) {
            case "rack" ->
                List.of(row.place() == null ? Unit.UNKNOWN : row.place().rack());
            case "feature" -> node.features();
            case "system" -> List.of(joined(Stream.of(hardware.architecture(), hardware.os())));
            case "kind" ->
                List.of(joined(Stream.of(
                        row.settings().get(NodeNote.TYPE.id()),
                        node.installed().cores() instanceof Integer cores ? Words.count(cores, "core") : null,
                        node.installed().memoryBytes() instanceof Long bytes ? Sizes.format(bytes) : null,
                        node.installed().gpus() instanceof Integer gpus && gpus > 0
                                ? Words.count(gpus, "GPU")
                                : null)));
            default -> List.of("All");
        };
    }

    private static String joined(Stream<@Nullable String> parts) {
        String text = parts.filter(Objects::nonNull).collect(Collectors.joining(", "));
        return text.isEmpty() ? Unit.UNKNOWN : text;
    }
}
