package org.batchdeck.connector.slurm.internal.credentials;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.QosSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.slurm.internal.credentials.Field.Spelling;
import org.batchdeck.connector.text.Words;

/** The settings of Slurm's credentials other than limits, and the columns of each list. */
final class Fields {
    static final Property QOS_LIST =
            Property.like(CredentialSetting.QOS_LIST).helping("Those that its jobs may have. Empty inherits them.");
    static final Property QOS_ADDED =
            Property.of("QOS_ADDED", "Access", "Further QoS", ValueForm.NAMES, "Besides the inherited ones.");
    static final Property QOS_REMOVED =
            Property.of("QOS_REMOVED", "Access", "Withheld QoS", ValueForm.NAMES, "Taken from the inherited ones.");
    static final Property SHARE = Property.like(CredentialSetting.SHARE)
            .taking(ValueForm.WHOLE)
            .helping("Its shares, against those of its siblings. Empty is 1.");
    static final Property PARENTS_SHARE = Property.of(
            "PARENTS_SHARE",
            "Priority",
            "Use the parent's share",
            ValueForm.FLAG,
            "It has no shares of its own. (Fairshare=parent)");
    static final Property LEVEL = Property.like(CredentialSetting.LEVEL).usually("none");
    static final Property DESCRIPTION = Property.of(
            "DESCRIPTION",
            "Administration",
            "Description",
            ValueForm.LINE,
            "Slurm holds it in lower case, without quotes.");
    static final Property ORGANIZATION = Property.of(
            "ORGANIZATION",
            "Administration",
            "Organization",
            ValueForm.LINE,
            "Slurm holds it in lower case, without quotes.");
    static final Property PREEMPTS = Property.of(
            "PREEMPTS", "Preemption", "May preempt", ValueForm.NAMES, "The QoS whose jobs give way to its own.");
    static final Property PREEMPT_MODE = Property.of(
            "PREEMPT_MODE",
            "Preemption",
            "When preempted",
            ValueForm.CHOICES,
            "What becomes of its jobs. Empty is as the cluster has it.",
            "cancel",
            "requeue",
            "suspend",
            "gang",
            "within");
    static final Property COST = Property.like(QosSetting.COST)
            .usually("1")
            .helping("The factor by which usage counts for fair share and limits. (UsageFactor)");

    /** Slurm's word for each flag. */
    static final Map<String, String> FLAG_WORDS = Map.of(
            "no-reservation",
            "NoReserve",
            "deny-on-limit",
            "DenyOnLimit",
            "enforce-usage-threshold",
            "EnforceUsageThreshold",
            "no-decay",
            "NoDecay",
            "over-partition-qos",
            "OverPartQOS",
            "partition-max-nodes",
            "PartitionMaxNodes",
            "partition-min-nodes",
            "PartitionMinNodes",
            "partition-time-limit",
            "PartitionTimeLimit",
            "requires-reservation",
            "RequiresReservation",
            "usage-factor-safe",
            "UsageFactorSafe");

    static final Property FLAGS = Property.like(QosSetting.FLAGS)
            .taking(ValueForm.CHOICES, FLAG_WORDS.keySet().stream().sorted().toArray(String[]::new))
            .helping("A partition flag lets its jobs pass that limit of the partition.");

    private static final Property PRIORITY =
            Property.like(CredentialSetting.PRIORITY).taking(ValueForm.WHOLE);
    private static final Field RESERVES_FROM = Field.of(
            Property.of(
                    "RESERVE_FROM_PRIORITY",
                    "Priority",
                    "Reserve from priority",
                    ValueForm.WHOLE,
                    "No nodes are set aside for a job below this. (MinPrioThreshold)"),
            "MinPrioThresh",
            Spelling.NUMBER);

    /** Those of an association, whether of a user or an account, that are each one plain option. */
    static final List<Field> OF_ASSOCIATION = Stream.concat(
                    Stream.of(Field.of(PRIORITY, "Priority", Spelling.NUMBER), RESERVES_FROM),
                    LimitFields.OF_ASSOCIATION.stream())
            .toList();

    static final List<Field> OF_QOS = Stream.of(
                    List.of(
                            Field.of(PRIORITY.usually("0"), "Priority", Spelling.NUMBER),
                            RESERVES_FROM,
                            Field.of(
                                    Property.of(
                                            "USAGE_THRESHOLD",
                                            "Priority",
                                            "Usage threshold",
                                            ValueForm.DECIMAL,
                                            "Jobs wait while their fair share is below this."),
                                    "UsageThreshold",
                                    Spelling.DECIMAL),
                            Field.of(COST, "UsageFactor", Spelling.DECIMAL),
                            Field.of(
                                    Property.of(
                                            "LIMIT_FACTOR",
                                            "Costs",
                                            "Limit factor",
                                            ValueForm.DECIMAL,
                                            "Scales the TRES limits of a job's association."),
                                    "LimitFactor",
                                    Spelling.DECIMAL)),
                    LimitFields.OF_QOS,
                    List.of(
                            Field.of(PREEMPTS, "Preempt", Spelling.WORDS),
                            Field.of(
                                    Property.of(
                                            "GRACE_TIME",
                                            "Preemption",
                                            "Grace time",
                                            ValueForm.DURATION,
                                            "What its job has left once it is picked."),
                                    "GraceTime",
                                    Spelling.SECONDS),
                            Field.of(
                                    Property.of(
                                            "EXEMPT_TIME",
                                            "Preemption",
                                            "Exempt time",
                                            ValueForm.DURATION,
                                            "Its job runs this long before it can be picked."),
                                    "PreemptExemptTime",
                                    Spelling.CLOCK)))
            .flatMap(List::stream)
            .toList();

    private Fields() {}

    /** Each once, in the order in which they are asked for. */
    static List<String> options(List<Field> fields) {
        return fields.stream().map(Field::option).distinct().toList();
    }

    /** Sorted and joined by commas. */
    static String joined(Collection<String> names) {
        return String.join(",", new TreeSet<>(names));
    }

    static String of(Map<String, String> values, Setting setting) {
        return values.getOrDefault(setting.id(), "");
    }

    static List<String> names(Map<String, String> values, Setting setting) {
        return Words.items(of(values, setting));
    }

    /** Empty is not set. */
    static void put(Map<String, String> values, Setting setting, String value) {
        if (value.isEmpty()) {
            values.remove(setting.id());
        } else {
            values.put(setting.id(), value);
        }
    }
}
