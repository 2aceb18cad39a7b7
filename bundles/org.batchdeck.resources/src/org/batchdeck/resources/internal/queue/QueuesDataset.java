package org.batchdeck.resources.internal.queue;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.OneRowDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.edit.SettingField;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.node.NodesDataset;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code queues}. */
@Component(service = {Dataset.class, QueuesDataset.class})
public final class QueuesDataset extends LiveDataset<QueuesDataset.Row> {
    public static final String ID = "queues";

    private static final List<QueueSetting> ALLOWED =
            List.of(QueueSetting.USERS, QueueSetting.GROUPS, QueueSetting.ACCOUNTS, QueueSetting.QOS);
    private static final List<QueueSetting> DENIED = List.of(QueueSetting.DENIED_ACCOUNTS, QueueSetting.DENIED_QOS);

    /** Counted once, since a table's getters run on the UI thread. */
    record Row(
            Queue queue,
            Map<String, String> settings,
            @Nullable List<String> otherAccess,
            List<Capacity.Amounts> amounts,
            @Nullable Long running,
            @Nullable Long pending,
            Map<Slots, Long> slots) {
        static Row of(QueueUse use, @Nullable Schema schema, @Nullable Map<String, Double> reserved) {
            Map<Slots, Long> slots = new EnumMap<>(Slots.class);
            for (Slots kind : Slots.values()) {
                Optional.ofNullable(kind.in(use)).ifPresent(count -> slots.put(kind, count));
            }
            return new Row(
                    use.queue(),
                    withAccess(use.queue(), schema),
                    schema == null || use.queue().settings().isEmpty() ? null : ownAccess(use.queue(), schema),
                    Stream.of(Capacity.values())
                            .map(kind -> kind.in(use, reserved))
                            .toList(),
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
        return Set.of(Part.QUEUES, Part.NODES, Part.JOBS, Part.RESERVATIONS);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "name state default limit nodes slots-total slots-used running pending"),
                Preset.of(
                        "Nodes and cores",
                        "name nodes nodes-reserved nodes-used cores cores-reserved cores-used hosts"),
                Preset.of(
                        "Memory, swap and disk",
                        "name memory memory-reserved memory-used swap swap-reserved swap-used disk disk-reserved disk-used"),
                Preset.of("Access", "name state users groups accounts qos denied-accounts denied-qos other-access"),
                Preset.of("Limits", "name priority limit default-limit max-nodes"),
                Preset.of(
                        "Slots",
                        "name "
                                + Stream.of(Slots.values())
                                        .map(QueuesDataset::idOf)
                                        .collect(Collectors.joining(" "))));
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return OneRowDataset.subject(One.ID, this, row);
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
                Field.<Row>of(
                        "default-limit",
                        "Default time limit",
                        Unit.SECONDS,
                        row -> row.queue().defaultSeconds()),
                Field.<Row>of(
                                "hosts",
                                "Hosts",
                                Unit.HOSTS,
                                row -> row.settings().get(QueueSetting.HOSTS.id()))
                        .leadingTo(NodesDataset.ID, "name"),
                Field.<Row>of("running", "Running jobs", Unit.COUNT, Row::running),
                Field.<Row>of("pending", "Pending jobs", Unit.COUNT, Row::pending)));
        Stream.of(List.of(QueueSetting.PRIORITY, QueueSetting.MAX_NODES), ALLOWED, DENIED)
                .flatMap(List::stream)
                .forEach(setting -> fields.add(SettingField.of(setting, Row::settings)));
        fields.add(Field.of("other-access", "Other access rules", Unit.LIST, Row::otherAccess));
        for (Capacity kind : Capacity.values()) {
            fields.addAll(kind.<Row>fields(row -> row.amounts().get(kind.ordinal())));
        }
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
        Schema schema =
                Schema.of(oneCluster.onlyCluster(), Equipment.QUEUE.id()).orElse(null);
        Map<String, Double> reserved = Capacity.reservedShares(snapshot).orElse(null);
        return QueueUse.of(snapshot.get(Part.QUEUES), snapshot).stream()
                .map(use -> Row.of(use, schema, reserved))
                .toList();
    }

    private static String idOf(Slots kind) {
        return "slots-" + Words.id(kind.name());
    }

    /** An access list that the scheduler has, and that is empty, is no unknown one. */
    private static Map<String, String> withAccess(Queue queue, @Nullable Schema schema) {
        Map<String, String> settings = new HashMap<>(queue.settings());
        if (schema != null && !settings.isEmpty()) {
            Stream.concat(ALLOWED.stream(), DENIED.stream())
                    .filter(list -> schema.setting(list.id()).isPresent())
                    .forEach(list -> settings.putIfAbsent(list.id(), ALLOWED.contains(list) ? "(all)" : "(none)"));
        }
        return settings;
    }

    /** What only this scheduler restricts access by, such as Grid Engine's access lists. */
    private static List<String> ownAccess(Queue queue, Schema schema) {
        Set<String> common =
                Stream.of(QueueSetting.values()).map(QueueSetting::id).collect(Collectors.toSet());
        return schema.settings().stream()
                .filter(setting -> setting.description()
                        .section()
                        .equals(QueueSetting.USERS.description().section()))
                .map(Setting::id)
                .filter(id -> !common.contains(id) && queue.settings().containsKey(id))
                .map(id -> id + "=" + queue.settings().get(id))
                .toList();
    }

    /** The dataset {@code queue}. */
    @Component(service = Dataset.class)
    public static final class One extends OneRowDataset {
        public static final String ID = "queue";

        @Activate
        public One(@Reference QueuesDataset queues) {
            super(ID, queues);
        }
    }
}
