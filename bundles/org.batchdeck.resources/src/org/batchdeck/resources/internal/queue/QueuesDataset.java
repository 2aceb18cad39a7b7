package org.batchdeck.resources.internal.queue;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code queues}. */
@Component(service = Dataset.class)
public final class QueuesDataset extends LiveDataset<QueuesDataset.Row> {
    static final String ID = "queues";

    /** Counted once, since a table's getters run on the UI thread. */
    record Row(
            Queue queue,
            @Nullable Long nodes,
            @Nullable Long running,
            @Nullable Long pending,
            Map<Slots, Long> slots) {
        static Row of(QueueUse use) {
            Map<Slots, Long> slots = new EnumMap<>(Slots.class);
            for (Slots kind : Slots.values()) {
                Optional.ofNullable(kind.in(use)).ifPresent(count -> slots.put(kind, count));
            }
            return new Row(
                    use.queue(),
                    use.overNodes(node -> 1),
                    use.overJobs(JobState.RUNNING, job -> 1),
                    use.overJobs(JobState.PENDING, job -> 1),
                    slots);
        }
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The queues (Slurm's partitions), with their nodes, jobs and slots.";
    }

    @Override
    public Set<Part<?>> parts() {
        return QueueUse.PARTS;
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state default limit nodes slots-total slots-used running pending"),
                Preset.of(
                        "Slots",
                        "name "
                                + Stream.of(Slots.values())
                                        .map(QueuesDataset::idOf)
                                        .collect(Collectors.joining(" "))));
    }

    @Override
    protected List<Field<Row>> fields() {
        List<Field<Row>> fields = new ArrayList<>(List.of(
                Field.<Row>of("name", "Queue", Unit.TEXT, row -> row.queue().name())
                        .leadingTo("jobs", "queue"),
                Field.<Row>of("state", "State", Unit.STATE, row -> row.queue().state()),
                Field.<Row>of(
                        "default", "Default", Unit.FLAG, row -> row.queue().preferred()),
                Field.<Row>of(
                        "limit", "Time limit", Unit.SECONDS, row -> row.queue().limitSeconds()),
                Field.<Row>of("nodes", "Nodes", Unit.COUNT, Row::nodes),
                Field.<Row>of("running", "Running jobs", Unit.COUNT, Row::running),
                Field.<Row>of("pending", "Pending jobs", Unit.COUNT, Row::pending)));
        for (Slots kind : Slots.values()) {
            fields.add(Field.of(
                    idOf(kind),
                    kind.label() + " slots",
                    Unit.COUNT,
                    row -> row.slots().get(kind)));
        }
        fields.add(Field.of(
                "native-state", "Native state", Unit.TEXT, row -> row.queue().nativeState()));
        fields.add(Field.extra(row -> row.queue().extra()));
        // Queues share nodes, and a pending job may wait in several.
        return fields.stream().map(Field::notAdditive).toList();
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        return QueueUse.of(snapshot.get(Part.QUEUES), snapshot).stream()
                .map(Row::of)
                .toList();
    }

    private static String idOf(Slots kind) {
        return "slots-" + Words.id(kind.name());
    }
}
