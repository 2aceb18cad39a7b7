package org.batchdeck.resources.internal.node;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.resources.internal.map.Racks;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code nodes}. Its tables' sources are {@link NodeRow}s. */
@Component(service = {Dataset.class, NodesDataset.class})
public final class NodesDataset extends LiveDataset<NodeRow> {
    public static final String ID = "nodes";

    /** For a reader that has no use for active times, and so spares the store. */
    public static final Map<String, String> WITHOUT_HISTORY = Map.of("active", "none");

    private static final Parameter ACTIVE = new Parameter(
            "active",
            "How far back active time looks, or none. It is unknown unless the collected history covers that.",
            "24h",
            List.of());

    private final Documents documents;
    private final ActiveTimes activeTimes;

    @Activate
    public NodesDataset(@Reference Documents documents, @Reference Store store) {
        this.documents = documents;
        activeTimes = new ActiveTimes(store);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The compute nodes, each once.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(ACTIVE);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES);
    }

    @Override
    public List<Preset> presets() {
        return NodeFields.PRESETS;
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return OneRowDataset.subject(One.ID, this, row);
    }

    @Override
    protected List<Field<NodeRow>> fields() {
        return NodeFields.ALL;
    }

    @Override
    protected List<NodeRow> rows(Snapshot snapshot, Request oneCluster) {
        Cluster cluster = oneCluster.onlyCluster();
        List<Node> nodes = snapshot.get(Part.NODES);
        Instant seen = Frozen.timeOf(cluster)
                .orElse(snapshot.reading(Part.NODES).orElseThrow().time());
        Notes notes = Notes.document(documents, cluster, Equipment.NODE.id()).read();
        Optional<Function<String, ActiveTimes.Active>> active = active(oneCluster, seen);
        return nodes.stream()
                .map(node -> NodeRow.of(node, notes.of(node.name()), seen)
                        .with(
                                Racks.of(node.name(), notes),
                                active.map(byName -> byName.apply(node.name())).orElse(null)))
                .toList();
    }

    private Optional<Function<String, ActiveTimes.Active>> active(Request request, Instant seen) {
        String span = ACTIVE.in(request);
        if (span.equals("none")) {
            return Optional.empty();
        }
        long seconds = Durations.parse(span);
        if (seconds == 0 || seconds > Duration.ofDays(366).toSeconds()) {
            throw Fault.badInput("Active time looks back for more than 0s and at most 366d.");
        }
        try {
            return activeTimes.before(request.onlyCluster().name(), seen, Duration.ofSeconds(seconds));
        } catch (Fault fault) {
            // A damaged history must not hide the live nodes; the views of history say what is wrong with it.
            return Optional.empty();
        }
    }

    /** The dataset {@code node}. */
    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        public static final String ID = "node";

        @Activate
        public One(@Reference NodesDataset nodes) {
            super(ID, nodes);
        }
    }
}
