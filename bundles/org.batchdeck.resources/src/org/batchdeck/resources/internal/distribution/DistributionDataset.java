package org.batchdeck.resources.internal.distribution;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code node-distribution}. */
@Component(service = Dataset.class)
public final class DistributionDataset extends LiveDataset<DistributionDataset.Row> {
    public static final String ID = "node-distribution";
    public static final String DEVIATION = "standard-deviation";
    public static final String UNKNOWN = "unknown";
    static final Parameter QUEUE = new Parameter("queue", "Only the nodes of this queue.", "", List.of());

    record Row(Distribution it, @Nullable Long stranded) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The nodes by tenths of their CPU and memory that are used and allocated, with the standard deviation in points.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(QUEUE);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.NODES);
    }

    @Override
    public List<Preset> presets() {
        return List.of(Preset.of(
                "Summary", "measure p0 p1 p2 p3 p4 p5 p6 p7 p8 p9 unknown mean standard-deviation cores-stranded"));
    }

    @Override
    protected List<Field<Row>> fields() {
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.of(
                        "measure", "Measure", Unit.TEXT, row -> row.it.measure().id()),
                Field.of(
                        "resource",
                        "Resource",
                        Unit.TEXT,
                        row -> row.it.measure().resource()),
                Field.of("basis", "Basis", Unit.TEXT, row -> row.it.measure().basis()),
                Field.of("nodes", "Nodes with a reading", Unit.COUNT, row -> row.it.measured())));
        IntStream.range(0, Distribution.BUCKETS)
                .forEach(bucket -> fields.add(Field.of(
                        "p" + bucket,
                        "P" + bucket,
                        Unit.COUNT,
                        row -> row.it.counts().get(bucket))));
        fields.add(Field.of(UNKNOWN, "Unknown", Unit.COUNT, row -> row.it.unknown()));
        fields.add(Field.of("mean", "Mean", Unit.RATIO, row -> row.it.mean()));
        fields.add(Field.of(DEVIATION, "Standard deviation", Unit.NUMBER, row -> row.it.deviation()));
        fields.add(Field.of(Stranding.COLUMN, "Stranded cores", Unit.COUNT, Row::stranded));
        return fields.stream().map(Field::notAdditive).toList();
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        List<Node> nodes = snapshot.get(Part.NODES);
        String queue = QUEUE.in(oneCluster);
        if (queue.isEmpty()) {
            return rows(nodes);
        }
        Words.choose(
                "queue",
                queue,
                nodes.stream()
                        .flatMap(node -> node.queues().stream())
                        .distinct()
                        .toList(),
                name -> name);
        return rows(nodes.stream().filter(node -> node.queues().contains(queue)).toList());
    }

    static List<Row> rows(List<Node> nodes) {
        Long stranded = Totals.sum(nodes, Stranding::cores);
        return Stream.of(Measure.values())
                .map(measure -> new Row(Distribution.of(measure, nodes), stranded))
                .toList();
    }
}
