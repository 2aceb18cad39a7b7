package org.batchdeck.resources.internal;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code nodes}. */
@Component(service = Dataset.class)
public final class NodesDataset extends LiveDataset<Node> {
    static final String ID = "nodes";

    static final List<Field<Node>> FIELDS = List.of(
            Field.<Node>of("name", "Node", Unit.HOSTS, Node::name).leadingTo("jobs", "hosts"),
            Field.of("state", "State", Unit.STATE, Node::state),
            Field.of("reason", "Reason", Unit.TEXT, Node::reason),
            Field.<Node>of("queues", "Queues", Unit.LIST, Node::queues).leadingTo(QueuesDataset.ID, "name"),
            Field.of("cores", "Cores", Unit.COUNT, node -> node.installed().cores()),
            Field.of(
                    "cores-allocated",
                    "Allocated",
                    Unit.COUNT,
                    node -> node.allocated().cores()),
            Field.of("cores-available", "Available", Unit.COUNT, NodesDataset::available),
            Field.of("load", "Load", Unit.NUMBER, node -> node.readings().load()),
            Field.of("alarm", "Load alarm", Unit.FLAG, node -> node.readings().alarm()),
            Field.of("memory", "Memory", Unit.BYTES, node -> node.installed().memoryBytes()),
            Field.of(
                    "memory-allocated",
                    "Memory allocated",
                    Unit.BYTES,
                    node -> node.allocated().memoryBytes()),
            Field.of(
                    "memory-used",
                    "Memory used",
                    Unit.BYTES,
                    node -> node.readings().usedMemoryBytes()),
            Field.of("gpus", "GPUs", Unit.COUNT, node -> node.installed().gpus()),
            Field.of(
                    "gpus-allocated",
                    "GPUs allocated",
                    Unit.COUNT,
                    node -> node.allocated().gpus()),
            Field.of("features", "Features", Unit.LIST, Node::features),
            Field.of("native-state", "Native state", Unit.TEXT, Node::nativeState),
            Field.extra(Node::extra));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The compute nodes, each once.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state cores cores-allocated load memory queues reason"),
                Preset.of("Memory", "name state memory memory-allocated memory-used"),
                Preset.of("GPUs", "name state gpus gpus-allocated cores cores-allocated features"),
                Preset.of("Health", "name state native-state load alarm reason"));
    }

    @Override
    protected List<Field<Node>> fields() {
        return FIELDS;
    }

    @Override
    protected List<Node> rows(Snapshot snapshot, Request oneCluster) {
        return snapshot.get(Part.NODES);
    }

    /** Cores that a new job could have. */
    static @Nullable Integer available(Node node) {
        return less(node.coresInService(), node);
    }

    /** Cores that no job holds, whether or not one could. */
    static @Nullable Integer unallocated(Node node) {
        return less(node.installed().cores(), node);
    }

    private static @Nullable Integer less(@Nullable Integer cores, Node node) {
        Integer allocated = node.allocated().cores();
        return cores == null || allocated == null ? null : Math.max(0, cores - allocated);
    }
}
