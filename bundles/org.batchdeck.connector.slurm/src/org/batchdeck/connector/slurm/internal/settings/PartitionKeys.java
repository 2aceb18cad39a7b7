package org.batchdeck.connector.slurm.internal.settings;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.notation.Amounts;

/** What can be set on a partition. */
public final class PartitionKeys {
    private static final long SHORT = 65_533;
    private static final String MEMORY = "Memory";
    private static final String SHARING = "Sharing";

    static final Key STATE = Key.of(Property.like(QueueSetting.STATE).usually("open"), "State", Notation.STATE, "");
    static final Key HOSTS = Key.of(Property.like(QueueSetting.HOSTS), "Nodes", Notation.TEXT, "");
    static final Key DEFAULT = Key.of(Property.like(QueueSetting.DEFAULT), "Default", Notation.FLAG, "NO");
    static final Key LIMIT = limit(QueueSetting.LIMIT, "MaxTime");
    static final Key DEFAULT_LIMIT = limit(QueueSetting.DEFAULT_LIMIT, "DefaultTime");
    static final Key NO_ROOT =
            flag("NO_ROOT_JOBS", "Access", "No jobs of root", "DisableRootJobs", "Root may not run jobs in it.");
    static final Key PREEMPT_MODE = Key.of(
            Property.of(
                    "PREEMPT_MODE",
                    SHARING,
                    "Preempt mode",
                    ValueForm.CHOICE,
                    "What happens to a job of it that is preempted. Empty is the cluster's mode.",
                    "off",
                    "cancel",
                    "requeue",
                    "suspend"),
            "PreemptMode",
            Notation.PREEMPTION,
            "");
    private static final Key ACCOUNTS = access(QueueSetting.ACCOUNTS, "AllowAccounts", "ALL");
    private static final Key QOS = access(QueueSetting.QOS, "AllowQos", "ALL");
    private static final Key DENIED_ACCOUNTS = access(QueueSetting.DENIED_ACCOUNTS, "DenyAccounts", "");
    private static final Key DENIED_QOS = access(QueueSetting.DENIED_QOS, "DenyQos", "");
    private static final Key CORE_MEMORY = memory("DEFAULT_MEMORY_PER_CORE", "Default per core", "DefMemPerCPU");
    private static final Key NODE_MEMORY = memory("DEFAULT_MEMORY_PER_NODE", "Default per node", "DefMemPerNode");
    private static final Key MAX_CORE_MEMORY = memory("MAX_MEMORY_PER_CORE", "Most per core", "MaxMemPerCPU");
    private static final Key MAX_NODE_MEMORY = memory("MAX_MEMORY_PER_NODE", "Most per node", "MaxMemPerNode");

    /** Of each pair, Slurm heeds only one. */
    static final List<List<Key>> RIVALS = List.of(
            List.of(ACCOUNTS, DENIED_ACCOUNTS),
            List.of(QOS, DENIED_QOS),
            List.of(CORE_MEMORY, NODE_MEMORY),
            List.of(MAX_CORE_MEMORY, MAX_NODE_MEMORY));

    static final List<Key> ALL = List.of(
            STATE,
            HOSTS,
            DEFAULT,
            Key.of(Property.like(QueueSetting.PRIORITY).usually("1"), "PriorityJobFactor", Notation.NUMBER, "")
                    .upTo(SHORT),
            Key.of(
                            Property.of(
                                            "PRIORITY_TIER",
                                            "General",
                                            "Priority tier",
                                            ValueForm.WHOLE,
                                            "Jobs of a higher tier start first, whatever their priority.")
                                    .usually("1"),
                            "PriorityTier",
                            Notation.NUMBER,
                            "")
                    .upTo(SHORT),
            flag("HIDDEN", "General", "Hidden", "Hidden", "Slurm's commands list it only when asked for all."),
            Key.of(
                    Property.of(
                            "ALTERNATE",
                            "General",
                            "Alternate",
                            ValueForm.NAME,
                            "The partition that takes its new jobs while it takes none."),
                    "Alternate",
                    Notation.TEXT,
                    ""),
            LIMIT,
            DEFAULT_LIMIT,
            Key.of(
                    Property.of(
                                    "MIN_NODES",
                                    "Limits",
                                    "Fewest nodes per job",
                                    ValueForm.COUNT,
                                    "Smaller jobs do not start.")
                            .usually("1"),
                    "MinNodes",
                    Notation.AT_LEAST_ONE,
                    ""),
            Key.of(Property.like(QueueSetting.MAX_NODES), "MaxNodes", Notation.NUMBER, "UNLIMITED"),
            Key.of(
                    Property.of(
                            "MAX_CORES_PER_NODE",
                            "Limits",
                            "Most cores per node",
                            ValueForm.COUNT,
                            "What all its jobs may hold on one node. Empty is unlimited."),
                    "MaxCPUsPerNode",
                    Notation.NUMBER,
                    "UNLIMITED"),
            Key.of(
                    Property.of(
                            "PARTITION_QOS",
                            "Limits",
                            "Partition QoS",
                            ValueForm.NAME,
                            "The QoS whose limits hold for the partition as a whole."),
                    "QoS",
                    Notation.TEXT,
                    ""),
            CORE_MEMORY,
            NODE_MEMORY,
            MAX_CORE_MEMORY,
            MAX_NODE_MEMORY,
            access(QueueSetting.GROUPS, "AllowGroups", "ALL"),
            ACCOUNTS,
            QOS,
            DENIED_ACCOUNTS,
            DENIED_QOS,
            Key.of(
                    Property.of(
                            "SUBMIT_HOSTS",
                            "Access",
                            "Submit hosts",
                            ValueForm.HOSTS,
                            "Jobs may come only from these. Empty is any."),
                    "AllocNodes",
                    Notation.ACCESS,
                    "ALL"),
            flag("ROOT_ONLY", "Access", "Only root submits", "RootOnly", "Root may still submit for others."),
            NO_ROOT,
            flag(
                    "NEEDS_RESERVATION",
                    "Access",
                    "Needs a reservation",
                    "ReqResv",
                    "Only jobs that name a reservation may use it."),
            Key.of(
                    Property.of(
                                    "OVERSUBSCRIBE",
                                    SHARING,
                                    "Oversubscribe",
                                    ValueForm.LINE,
                                    "One of no, exclusive, yes:JOBS and force:JOBS.")
                            .usually("no"),
                    "OverSubscribe",
                    Notation.SHARING,
                    ""),
            flag(
                    "EXCLUSIVE_USER",
                    SHARING,
                    "One user per node",
                    "ExclusiveUser",
                    "A node runs the jobs of one user at a time."),
            flag(
                    "LEAST_LOADED",
                    SHARING,
                    "Least loaded first",
                    "LLN",
                    "Jobs go to the nodes with the most idle cores."),
            PREEMPT_MODE,
            Key.of(
                            Property.of(
                                    "GRACE_TIME",
                                    SHARING,
                                    "Grace time",
                                    ValueForm.DURATION,
                                    "How long a preempted job may still run, such as 2m."),
                            "GraceTime",
                            Notation.SECONDS_IF_ANY,
                            "0")
                    .upTo(Integer.MAX_VALUE));

    public static final Schema SCHEMA = new Schema(
            Equipment.QUEUE,
            "partition",
            List.copyOf(ALL),
            Set.of(),
            Map.of(QueueSetting.USERS, "Slurm admits groups, accounts and QoS to a partition, and not single users."),
            Map.of());

    private PartitionKeys() {}

    /** @param fields as scontrol shows them */
    public static Map<String, String> values(Map<String, String> fields) {
        return Key.values(ALL, fields);
    }

    private static Key limit(QueueSetting common, String name) {
        return Key.of(Property.like(common).roundedUpTo(60), name, Notation.LIMIT, "UNLIMITED")
                .upTo(Duration.ofDays(365).toSeconds());
    }

    private static Key access(QueueSetting common, String name, String blank) {
        return Key.of(Property.like(common), name, Notation.ACCESS, blank);
    }

    private static Key flag(String id, String section, String label, String name, String help) {
        return Key.of(Property.of(id, section, label, ValueForm.FLAG, help), name, Notation.FLAG, "NO");
    }

    private static Key memory(String id, String label, String name) {
        return Key.of(
                Property.of(
                                id,
                                MEMORY,
                                label,
                                ValueForm.SIZE,
                                "A job's memory, such as 4G: either per core or per node.")
                        .roundedUpTo(Amounts.MIB),
                name,
                Notation.MEGABYTES,
                "0");
    }
}
