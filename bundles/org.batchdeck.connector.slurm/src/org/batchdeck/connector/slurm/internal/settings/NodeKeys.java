package org.batchdeck.connector.slurm.internal.settings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/** What can be set on a node. */
public final class NodeKeys {
    static final Key FEATURES = Key.of(Property.like(NodeSetting.FEATURES), "Features", Notation.TEXT, "");
    static final Key WEIGHT = Key.of(Property.like(NodeSetting.WEIGHT).usually("1"), "Weight", Notation.NUMBER, "")
            .upTo(4_294_967_280L);
    static final Setting QUEUES = Property.like(NodeSetting.QUEUES).helping("The partitions that it serves.");
    static final Setting COMMENT = NodeSetting.COMMENT;
    static final Setting CORES = NodeSetting.CORES;
    static final Setting SOCKETS = Property.of(
                    "SOCKETS", "Hardware", "Sockets", ValueForm.COUNT, "Over which its cores are spread.")
            .usually("1");
    static final Setting THREADS = Property.of(
                    "THREADS_PER_CORE",
                    "Hardware",
                    "Threads per core",
                    ValueForm.COUNT,
                    "Each thread counts among its cores.")
            .usually("1");
    static final Key MEMORY =
            Key.of(Property.like(NodeSetting.MEMORY).roundedUpTo(Amounts.MIB), "RealMemory", Notation.MEGABYTES, "1");
    static final Setting GPUS = Property.like(NodeSetting.GPUS).usually("0");

    /** Those that a reconfigure takes from the node's own line. */
    static final List<Key> FILED = List.of(FEATURES, WEIGHT);

    private static final String NO_LIMIT = "Slurm has no such limit on a node; a partition or a QoS can limit jobs.";

    public static final Schema SCHEMA = new Schema(
            Equipment.NODE,
            "node",
            List.of(FEATURES, QUEUES, WEIGHT, COMMENT, CORES, SOCKETS, THREADS, MEMORY, GPUS),
            Set.of(CORES, SOCKETS, THREADS, MEMORY, GPUS),
            Map.of(
                    NodeSetting.SPEED,
                    "Slurm takes no account of a node's speed.",
                    NodeSetting.MAX_JOBS,
                    NO_LIMIT,
                    NodeSetting.MAX_JOBS_PER_USER,
                    NO_LIMIT,
                    NodeSetting.MAX_LOAD,
                    "Slurm allocates cores whatever a node's load.",
                    NodeSetting.MAX_CORES_PER_QUEUE,
                    "Slurm sets this on the partition, as its most cores per node.",
                    NodeSetting.MAX_PE_PER_JOB,
                    NO_LIMIT,
                    NodeSetting.MAX_IO,
                    "Slurm takes no account of a node's I/O."),
            Map.of());

    private NodeKeys() {}

    /** @param fields as scontrol shows them */
    public static Map<String, String> values(Map<String, String> fields, @Nullable Integer gpus) {
        Map<String, String> values = new HashMap<>(Key.values(List.of(WEIGHT, MEMORY), fields));
        Map.of(
                        FEATURES,
                        "AvailableFeatures",
                        QUEUES,
                        "Partitions",
                        CORES,
                        "CPUTot",
                        SOCKETS,
                        "Sockets",
                        THREADS,
                        "ThreadsPerCore")
                .forEach(
                        (setting, name) -> values.put(setting.id(), Notation.TEXT.read(fields.getOrDefault(name, ""))));
        values.put(COMMENT.id(), fields.getOrDefault("Comment", ""));
        values.put(GPUS.id(), gpus == null || gpus == 0 ? "" : gpus.toString());
        values.values().removeIf(String::isEmpty);
        return Map.copyOf(values);
    }
}
