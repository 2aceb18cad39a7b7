package org.batchdeck.resources.internal.node;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.SettingField;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.resources.internal.distribution.Measure;
import org.batchdeck.resources.internal.distribution.Stranding;
import org.batchdeck.resources.internal.map.Racks;
import org.jspecify.annotations.Nullable;

/** The columns of a node. */
public final class NodeFields {
    public static final List<Field<NodeRow>> ALL = Stream.of(
                    identity(),
                    health(),
                    cores(),
                    space(),
                    description(),
                    limits(),
                    times(),
                    utilization(),
                    List.of(Field.<NodeRow>extra(row -> row.node().extra())))
            .flatMap(List::stream)
            .toList();

    static final List<Preset> PRESETS = List.of(
            Preset.of("Summary", "name state cores cores-allocated load memory queues reason"),
            Preset.of("Description", "name architecture os features network type speed processor-speed rack slot size"),
            Preset.of("Configured resources", "name state cores sockets threads memory swap disk gpus consumables"),
            Preset.of(
                    "Available resources",
                    "name state cores-available memory-available swap-available disk-available gpus-available consumables-available"),
            Preset.of(
                    "Used resources",
                    "name state cores-allocated cores-busy memory-allocated memory-used swap-used disk-used gpus-allocated"),
            Preset.of(
                    "Utilization",
                    "name state cpu-used-share cpu-allocated-share memory-used-share memory-allocated-share cores-stranded"),
            Preset.of(
                    "Limits",
                    "name weight max-jobs max-jobs-per-user max-load max-cores-per-queue max-pe-per-job max-io"),
            Preset.of("Diagnostics", "name state native-state marks load alarm processes reason reason-time reason-by"),
            Preset.of("Up and active time", "name state booted up-time active-time active-share idle-time"),
            Preset.of("Comments", "name state comment reason"));

    private NodeFields() {}

    private static List<Field<NodeRow>> identity() {
        return List.of(
                of("name", "Node", Unit.HOSTS, Node::name).leadingTo("jobs", "hosts"),
                of("state", "State", Unit.STATE, Node::state),
                Field.of("reason", "Reason", Unit.TEXT, NodeRow::reason),
                of("queues", "Queues", Unit.LIST, Node::queues).leadingTo("queues", "name"),
                setting(NodeSetting.COMMENT));
    }

    private static List<Field<NodeRow>> utilization() {
        return Stream.concat(
                        Stream.of(Measure.values())
                                .map(measure -> of(measure.column(), measure.label() + " %", Unit.RATIO, measure::of)),
                        Stream.of(of(Stranding.COLUMN, "Stranded cores", Unit.COUNT, Stranding::cores)))
                .toList();
    }

    private static List<Field<NodeRow>> description() {
        Field<NodeRow> noted = setting(NodeNote.PROCESSOR_SPEED);
        return List.of(
                of(
                        "architecture",
                        "Architecture",
                        Unit.TEXT,
                        node -> node.details().hardware().architecture()),
                of("os", "OS", Unit.TEXT, node -> node.details().hardware().os()),
                of("features", "Features", Unit.LIST, Node::features),
                setting(NodeNote.NETWORK),
                setting(NodeNote.TYPE),
                setting(NodeSetting.SPEED),
                Field.<NodeRow>of(NodeNote.PROCESSOR_SPEED.id(), "Processor MHz", Unit.COUNT, row -> {
                            Object told = row.node().details().hardware().processorMegahertz();
                            return (told != null ? told : noted.getter().get(row)) instanceof Double speed
                                    ? Math.round(speed)
                                    : null;
                        })
                        .notAdditive(),
                place(NodeNote.RACK, Unit.TEXT, Racks.Place::rack),
                place(NodeNote.SLOT, Unit.COUNT, Racks.Place::slot),
                place(NodeNote.SIZE, Unit.COUNT, Racks.Place::size));
    }

    private static List<Field<NodeRow>> cores() {
        return List.of(
                of("cores", "Cores", Unit.COUNT, node -> node.installed().cores()),
                of(
                        "cores-allocated",
                        "Allocated",
                        Unit.COUNT,
                        node -> node.allocated().cores()),
                of("cores-available", "Cores available", Unit.COUNT, NodeRow::available),
                of(
                        "cores-busy",
                        "Busy cores",
                        Unit.NUMBER,
                        node -> node.readings().busyCores()),
                of(
                        "sockets",
                        "Sockets",
                        Unit.COUNT,
                        node -> node.details().hardware().sockets()),
                of(
                                "threads",
                                "Threads per core",
                                Unit.COUNT,
                                node -> node.details().hardware().threadsPerCore())
                        .notAdditive());
    }

    private static List<Field<NodeRow>> space() {
        return List.of(
                of("memory", "Memory", Unit.BYTES, node -> node.installed().memoryBytes()),
                of(
                        "memory-allocated",
                        "Memory allocated",
                        Unit.BYTES,
                        node -> node.allocated().memoryBytes()),
                of(
                        "memory-used",
                        "Memory used",
                        Unit.BYTES,
                        node -> node.readings().usedMemoryBytes()),
                of(
                        "memory-available",
                        "Memory available",
                        Unit.BYTES,
                        node -> free(
                                node,
                                node.installed().memoryBytes(),
                                node.allocated().memoryBytes() != null
                                        ? node.allocated().memoryBytes()
                                        : node.readings().usedMemoryBytes())),
                of("swap", "Swap", Unit.BYTES, node -> node.details().swap().totalBytes()),
                of(
                        "swap-used",
                        "Swap used",
                        Unit.BYTES,
                        node -> node.details().swap().usedBytes()),
                of(
                        "swap-available",
                        "Swap available",
                        Unit.BYTES,
                        node -> free(
                                node,
                                node.details().swap().totalBytes(),
                                node.details().swap().usedBytes())),
                of("disk", "Disk", Unit.BYTES, node -> node.details().disk().totalBytes()),
                of(
                        "disk-used",
                        "Disk used",
                        Unit.BYTES,
                        node -> node.details().disk().usedBytes()),
                of(
                        "disk-available",
                        "Disk available",
                        Unit.BYTES,
                        node -> free(
                                node,
                                node.details().disk().totalBytes(),
                                node.details().disk().usedBytes())),
                of("gpus", "GPUs", Unit.COUNT, node -> node.installed().gpus()),
                of(
                        "gpus-allocated",
                        "GPUs allocated",
                        Unit.COUNT,
                        node -> node.allocated().gpus()),
                of(
                        "gpus-available",
                        "GPUs available",
                        Unit.COUNT,
                        node -> free(
                                node, node.installed().gpus(), node.allocated().gpus())),
                consumables("consumables", "Consumables", (node, one) -> amount(one.total())),
                consumables(
                        "consumables-available",
                        "Consumables available",
                        (node, one) -> !takesJobs(node)
                                ? "0"
                                : one.allocated() == null ? "?" : amount(Math.max(0, one.total() - one.allocated()))));
    }

    private static List<Field<NodeRow>> limits() {
        return Stream.of(
                        NodeSetting.WEIGHT,
                        NodeSetting.MAX_JOBS,
                        NodeSetting.MAX_JOBS_PER_USER,
                        NodeSetting.MAX_LOAD,
                        NodeSetting.MAX_CORES_PER_QUEUE,
                        NodeSetting.MAX_PE_PER_JOB,
                        NodeSetting.MAX_IO)
                .map(NodeFields::setting)
                .toList();
    }

    private static List<Field<NodeRow>> health() {
        return List.of(
                of("load", "Load", Unit.NUMBER, node -> node.readings().load()),
                of("alarm", "Load alarm", Unit.FLAG, node -> node.readings().alarm()),
                of("processes", "Processes", Unit.COUNT, node -> node.readings().processes()),
                of("native-state", "Native state", Unit.TEXT, Node::nativeState),
                of(
                        "marks",
                        "Marks",
                        Unit.LIST,
                        node -> node.details().marks().stream()
                                .sorted()
                                .map(mark -> Words.id(mark.name()))
                                .toList()),
                Field.of(
                        "reason-time",
                        "Reason given",
                        Unit.TIME,
                        row -> row.kept() != null
                                ? row.kept().given()
                                : row.node().details().times().withdrawn()),
                Field.of(
                        "reason-by",
                        "Given by",
                        Unit.TEXT,
                        row -> row.kept() != null
                                ? row.kept().person()
                                : row.node().details().times().withdrawnBy()));
    }

    private static List<Field<NodeRow>> times() {
        return List.of(
                of("booted", "Booted", Unit.TIME, node -> node.details().times().booted()),
                Field.of(
                        "up-time",
                        "Up time",
                        Unit.SECONDS,
                        row -> isUp(row.node())
                                ? since(row.node().details().times().booted(), row)
                                : null),
                Field.of(
                        "active-time",
                        "Active time",
                        Unit.SECONDS,
                        row -> row.active() == null ? null : row.active().seconds()),
                Field.of(
                        "active-share",
                        "Active share",
                        Unit.RATIO,
                        row -> row.active() == null ? null : row.active().share()),
                Field.of(
                        "idle-time",
                        "Idle for",
                        Unit.SECONDS,
                        row -> Objects.equals(row.node().allocated().cores(), 0)
                                ? since(row.node().details().times().lastBusy(), row)
                                : null));
    }

    private static Field<NodeRow> of(String id, String label, Unit unit, Field.Getter<Node> getter) {
        return Field.of(id, label, unit, row -> getter.get(row.node()));
    }

    private static Field<NodeRow> setting(Setting setting) {
        return SettingField.of(setting, NodeRow::settings);
    }

    private static Field<NodeRow> place(NodeNote note, Unit unit, Field.Getter<Racks.Place> getter) {
        return Field.<NodeRow>of(
                        note.id(),
                        note.description().label(),
                        unit,
                        row -> row.place() == null ? null : getter.get(row.place()))
                .notAdditive();
    }

    private static Field<NodeRow> consumables(
            String id, String label, BiFunction<Node, NodeDetails.Consumable, String> amount) {
        return of(
                id,
                label,
                Unit.LIST,
                node -> node.details().consumables().entrySet().stream()
                        .map(one -> one.getKey() + "=" + amount.apply(node, one.getValue()))
                        .sorted()
                        .toList());
    }

    private static String amount(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** What is free on a node that takes no jobs is not available. */
    private static @Nullable Long free(Node node, @Nullable Number total, @Nullable Number taken) {
        if (total != null && !takesJobs(node)) {
            return 0L;
        }
        return total == null || taken == null ? null : Long.valueOf(Math.max(0, total.longValue() - taken.longValue()));
    }

    private static boolean takesJobs(Node node) {
        return node.state() != NodeState.DRAINING && !Objects.equals(node.coresInService(), 0);
    }

    /** A scheduler remembers the last boot of a node that has since gone off. */
    private static boolean isUp(Node node) {
        return node.state() != NodeState.ASLEEP
                && node.state() != NodeState.UNKNOWN
                && !node.is(NodeDetails.Mark.NOT_RESPONDING);
    }

    private static @Nullable Long since(@Nullable Instant then, NodeRow row) {
        return then == null
                ? null
                : Math.max(0, Duration.between(then, row.seen()).toSeconds());
    }
}
