package org.batchdeck.resources.internal.node;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.FigureSource;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The Overview's counts of nodes, with their load and memory. */
@Component
public final class NodeFigures implements FigureSource {
    private static final String SECTION = "Nodes";

    @Override
    public int order() {
        return 20;
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES);
    }

    @Override
    public List<Figure> figures(Snapshot snapshot) {
        Optional<List<Node>> nodes = snapshot.find(Part.NODES);
        Table table = nodes.map(known ->
                        Table.of(NodeFields.ALL, known.stream().map(NodeRow::of).toList()))
                .orElse(null);
        return List.of(
                count("Busy", table, "state:allocated,mixed,draining"),
                count("Idle", table, "state:idle,asleep").headlined("Idle nodes"),
                count("Drained", table, "state:drained").toned(Tone.WARNING),
                count("Down", table, "state:down,unknown").toned(Tone.BAD).headlined("Nodes down"),
                count("Total", table, ""),
                measure("Cores allocated", Unit.RATIO, nodes.map(Totals::utilization), "cores-allocated>0")
                        .headlined("Cores allocated"),
                measure(
                        "Average load",
                        Unit.NUMBER,
                        nodes.map(
                                all -> Totals.mean(all, node -> node.readings().load())),
                        "-load:?"),
                measure(
                        "Memory used",
                        Unit.BYTES,
                        nodes.map(all -> Totals.sum(all, node -> node.readings().usedMemoryBytes())),
                        "-memory-used:?"),
                measure(
                        "Memory total",
                        Unit.BYTES,
                        nodes.map(
                                all -> Totals.sum(all, node -> node.installed().memoryBytes())),
                        ""));
    }

    private static Figure count(String label, @Nullable Table nodes, String filter) {
        return Figure.counting(SECTION, label, nodes, new Link(NodesDataset.ID, filter));
    }

    private static Figure measure(String label, Unit unit, Optional<? extends Number> value, String filter) {
        return Figure.of(SECTION, label, unit, value.orElse(null)).opening(new Link(NodesDataset.ID, filter));
    }
}
