package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** The settings of priority and fair share. */
final class PriorityKeys {
    static final String FLAGS = "PriorityFlags";
    static final String TRES = "PriorityWeightTRES";

    private static final PolicySection SHARING = new PolicySection(PolicySections.FAIR_SHARE);
    private static final PolicySection WEIGHTS = new PolicySection(PolicySections.PRIORITY);
    private static final PolicySection RESOURCES = new PolicySection(PolicySections.PRIORITY, "Resources");
    private static final PolicySection OPTIONS = new PolicySection(PolicySections.PRIORITY, "Options");
    private static final long YEARS = 10 * 365 * 86_400L;

    static final Key ALGORITHM = SHARING.choice(
                    FLAGS + ".FairShareAlgorithm",
                    "Algorithm",
                    "fair-tree",
                    "Fair Tree ranks accounts level by level; the others compare usage with shares.",
                    "fair-tree=FAIR_TREE",
                    "depth-oblivious=DEPTH_OBLIVIOUS",
                    "classic=NO_FAIR_TREE")
            .by(Key.Route.RESTART);
    static final Key HALF_LIFE = SHARING.value(
                    "PriorityDecayHalfLife",
                    "Half-life",
                    ValueForm.DURATION,
                    Notation.LIMIT_IF_ANY,
                    "604800",
                    "After this time, usage counts half.")
            .upTo(YEARS);
    static final Key NEVER_DECAYS = Key.of(
                    Property.of(
                            "USAGE_NEVER_DECAYS",
                            SHARING.title(),
                            "Usage never decays",
                            ValueForm.FLAG,
                            "The half-life is 0."),
                    HALF_LIFE.word(),
                    Notation.NO_TIME,
                    "")
            .by(Key.Route.RECONFIGURE);
    static final Key RESET = SHARING.choice(
            "PriorityUsageResetPeriod",
            "Reset usage",
            "none",
            "When all usage is set to 0. Now is at every reconfigure.",
            "none=NONE",
            "now=NOW",
            "daily=DAILY",
            "weekly=WEEKLY",
            "monthly=MONTHLY",
            "quarterly=QUARTERLY",
            "yearly=YEARLY");
    static final Key DAMPENING = SHARING.number(
            "FairShareDampeningFactor",
            "Dampening",
            1,
            1,
            Key.SHORT,
            "The classic factor falls this many times more slowly with usage.");
    static final Key MAX_TRES = SHARING.flag(
            FLAGS + ".MAX_TRES",
            "Bill the largest resource",
            "A job's usage is its largest resource on a node, not their sum, by its partition's billing weights.");

    static final Key TYPE = WEIGHTS.choice(
                    "PriorityType",
                    "Priority",
                    "",
                    "Submit order, or the sum of the weighted factors.",
                    "basic=priority/basic",
                    "multifactor=priority/multifactor")
            .by(Key.Route.RESTART);
    static final Key AGE = weight("Age", "Age", "Of the time that a job has been eligible, over the longest age.");
    static final Key ASSOCIATION = weight("Assoc", "Association", "Of the association's priority, over the highest.");
    static final Key FAIR_SHARE =
            weight("Fairshare", "Fair share", "Of the fair-share factor of the user in the account.");
    static final Key SIZE = weight("JobSize", "Job size", "Of a job's share of the cluster's nodes and cores.");
    static final Key PARTITION = weight("Partition", "Partition", "Of the partition's priority, over the highest.");
    static final Key QOS = weight("QOS", "QoS", "Of the QoS's priority, over the highest.");

    static final Key CORES = resource("CPU", "Cores");
    static final Key MEMORY = resource("Mem", "Memory");
    static final Key NODES = resource("Node", "Nodes");
    static final Key GPUS = resource("GRES/gpu", "GPUs");
    static final Key OTHER_RESOURCES = RESOURCES.rest(
            TRES,
            "Other weights",
            List.of(CORES, MEMORY, NODES, GPUS),
            "Of other resources that accounting tracks, such as License/matlab=500.");

    static final Key MAX_AGE = OPTIONS.value(
                    "PriorityMaxAge",
                    "Longest age",
                    ValueForm.DURATION,
                    Notation.LIMIT,
                    "604800",
                    "A job that has waited this long has the whole weight of age.")
            .upTo(YEARS);
    static final Key PERIOD = OPTIONS.value(
                    "PriorityCalcPeriod",
                    "Recalculate every",
                    ValueForm.DURATION,
                    Notation.LIMIT,
                    "300",
                    "How often usage decays and priorities are worked out anew.")
            .upTo(YEARS);
    static final Key FAVOR_SMALL = OPTIONS.value(
            "PriorityFavorSmall",
            "Favour small jobs",
            ValueForm.FLAG,
            Notation.FLAG,
            "",
            "The size factor falls with a job's size.");
    static final Key RELATIVE = OPTIONS.flag(
            FLAGS + ".SMALL_RELATIVE_TO_TIME", "Size relative to time", "A job's size is divided by its time limit.");
    static final Key NOT_NORMALIZED = OPTIONS.choices(
            FLAGS + ".NO_NORMAL",
            "Not normalized",
            "These factors are taken as they are, and may be above 1.",
            "association=NO_NORMAL_ASSOC|NO_NORMAL_ALL",
            "partition=NO_NORMAL_PART|NO_NORMAL_ALL",
            "qos=NO_NORMAL_QOS|NO_NORMAL_ALL",
            "tres=NO_NORMAL_TRES|NO_NORMAL_ALL");
    static final Key ACCRUE_ALWAYS = new PolicySection(PolicySections.JOBS)
            .flag(
                    FLAGS + ".ACCRUE_ALWAYS",
                    "Age always accrues",
                    "Also while a job is held, depends on another, or awaits its begin time.");

    static final List<Key> FACTORS = List.of(AGE, ASSOCIATION, FAIR_SHARE, SIZE, PARTITION, QOS);

    static final List<Key> ALL = List.of(
            ALGORITHM,
            HALF_LIFE,
            NEVER_DECAYS,
            RESET,
            DAMPENING,
            MAX_TRES,
            TYPE,
            AGE,
            ASSOCIATION,
            FAIR_SHARE,
            SIZE,
            PARTITION,
            QOS,
            CORES,
            MEMORY,
            NODES,
            GPUS,
            OTHER_RESOURCES,
            MAX_AGE,
            PERIOD,
            FAVOR_SMALL,
            RELATIVE,
            NOT_NORMALIZED,
            OPTIONS.flag(FLAGS + ".INCR_ONLY", "Never lower", "A job's priority only rises."),
            OPTIONS.flag(
                    FLAGS + ".CALCULATE_RUNNING", "Also of running jobs", "Their priorities are recalculated too."),
            ACCRUE_ALWAYS);

    private PriorityKeys() {}

    private static Key weight(String name, String label, String help) {
        return WEIGHTS.number("PriorityWeight" + name, label + " weight", 0, 0, PolicySection.WORD, help);
    }

    private static Key resource(String name, String label) {
        return RESOURCES
                .value(
                        TRES + "." + name,
                        label + " weight",
                        ValueForm.INTEGER,
                        Notation.SIGNED,
                        "0",
                        "Of a job's share of those of its partition. It may be negative.")
                .between(-PolicySection.WORD, PolicySection.WORD);
    }
}
