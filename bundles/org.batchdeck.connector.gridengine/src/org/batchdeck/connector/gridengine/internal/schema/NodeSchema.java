package org.batchdeck.connector.gridengine.internal.schema;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.jspecify.annotations.Nullable;

/** An execution host, with what its queues, host groups and resource quotas say of it alone. */
public final class NodeSchema {
    public static final Setting FEATURES = Property.like(NodeSetting.FEATURES)
            .helping("Boolean resources that are true on it. A new name is defined as one.");
    public static final Setting HOST_GROUPS = Property.of(
            "HOST_GROUPS", "General", "Host groups", ValueForm.NAMES, "Those that name it, such as @allhosts.");
    public static final Setting WEIGHT = Property.like(NodeSetting.WEIGHT)
            .helping("Its seq_no in each of its queues. The lowest comes first, if the scheduler sorts by it.");
    public static final Setting CORES =
            Property.like(NodeSetting.CORES).helping("The most slots that all of its queues together may fill.");
    public static final Setting MEMORY =
            Property.like(NodeSetting.MEMORY).helping("What jobs may request in all, such as 256G.");
    public static final Setting RESOURCES = Attribute.pairs(
                    "complex_values", "Hardware", "Other resources", "Its other complex_values, such as scratch=2T.")
            .setting();
    public static final Setting SLOTS_PER_QUEUE =
            Property.like(NodeSetting.MAX_CORES_PER_QUEUE).helping("Its slots in each of its queues.");
    public static final Setting SLOTS_PER_USER = Property.of(
            "MAX_CORES_PER_USER",
            "Limits",
            "Most cores per user",
            ValueForm.WHOLE,
            "The slots that one user may hold on it, by a resource quota.");

    public static final List<Attribute> ATTRIBUTES = Stream.concat(
                    Stream.of(
                            Attribute.pairs(
                                    "load_scaling",
                                    "Hardware",
                                    "Load scaling",
                                    "Factors for its load values, such as np_load_avg=0.5."),
                            Attribute.pairs(
                                    "usage_scaling",
                                    "Hardware",
                                    "Usage scaling",
                                    "Factors for the usage that its jobs are charged, such as cpu=1.5.")),
                    Attribute.access(
                            Property.of(
                                    "ACCOUNTS",
                                    "Access",
                                    "Accounts",
                                    ValueForm.NAMES,
                                    "Only these projects may use it. Empty is all."),
                            Property.of(
                                    "DENIED_ACCOUNTS",
                                    "Access",
                                    "Denied accounts",
                                    ValueForm.NAMES,
                                    "These projects may not use it."))
                            .stream())
            .toList();

    private static final String COUNTS_SLOTS = "Grid Engine limits a node's slots, not its jobs; set ";

    public static final Schema SCHEMA = new Schema(
            Equipment.NODE,
            "node",
            Stream.concat(
                            Stream.of(
                                    FEATURES,
                                    NodeSetting.QUEUES,
                                    HOST_GROUPS,
                                    WEIGHT,
                                    CORES,
                                    MEMORY,
                                    NodeSetting.GPUS,
                                    RESOURCES,
                                    NodeSetting.MAX_LOAD,
                                    SLOTS_PER_QUEUE,
                                    SLOTS_PER_USER),
                            ATTRIBUTES.stream().map(Attribute::setting))
                    .toList(),
            Set.of(),
            Map.of(
                    NodeSetting.SPEED,
                            "Grid Engine has no speed for a node. Its usage scaling changes what jobs are charged.",
                    NodeSetting.COMMENT, "Grid Engine holds no comment on a node.",
                    NodeSetting.MAX_JOBS, COUNTS_SLOTS + "its cores instead.",
                    NodeSetting.MAX_JOBS_PER_USER, COUNTS_SLOTS + "its most cores per user instead.",
                    NodeSetting.MAX_PE_PER_JOB, "Grid Engine has no processor equivalents.",
                    NodeSetting.MAX_IO, "Grid Engine measures no I/O of a node, unless a site's own load sensor does."),
            Map.of());

    private NodeSchema() {}

    /** A value of qconf's, in a setting's form. */
    public static String read(Setting setting, @Nullable String text) {
        return text == null ? "" : Attribute.read(setting.description().form(), text);
    }
}
