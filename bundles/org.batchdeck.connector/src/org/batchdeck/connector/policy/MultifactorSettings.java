package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** The weights of Slurm's multifactor priority. Each factor is from 0 to 1. */
public final class MultifactorSettings {
    /** As in Slurm. */
    private static final long MOST_WEIGHT = 0xFFFF_FFFFL;

    private static final String WEIGHTS = PolicySections.group(PolicySections.PRIORITY, "Multifactor");
    private static final String SIZES = PolicySections.group(PolicySections.PRIORITY, "Multifactor sizes");

    public static final Property AGE =
            weight("AGE", WEIGHTS, "Age", "Of the time that a job has been eligible, over the longest age.");
    public static final Property MAX_AGE = Property.of(
                    "MULTIFACTOR_MAX_AGE",
                    WEIGHTS,
                    "Longest age",
                    ValueForm.DURATION,
                    "A job that has waited this long has the whole weight of age.")
            .usually("604800")
            .within(1, PolicyModel.LONGEST);
    public static final Property ASSOCIATION =
            weight("ASSOCIATION", WEIGHTS, "Association", "Of the user's or account's priority, over the highest.");
    public static final Property FAIR_SHARE =
            weight("FAIR_SHARE", WEIGHTS, "Fair share", "Of the user's fair-share factor.");
    public static final Property PARTITION =
            weight("PARTITION", WEIGHTS, "Partition", "Of the queue's priority, over the highest.");
    public static final Property QOS = weight("QOS", WEIGHTS, "QoS", "Of the QoS's priority, over the highest.");
    public static final Property NOT_NORMALIZED = Property.of(
            "MULTIFACTOR_NOT_NORMALIZED",
            WEIGHTS,
            "Not normalized",
            ValueForm.CHOICES,
            "These factors are taken as they are, and may be above 1.",
            "association",
            "partition",
            "qos",
            "tres");
    public static final Property SIZE =
            weight("SIZE", SIZES, "Job size", "Of the mean of a job's shares of the cluster's nodes and cores.");
    public static final Property FAVOR_SMALL = Property.of(
            "MULTIFACTOR_FAVOR_SMALL",
            SIZES,
            "Favour small jobs",
            ValueForm.FLAG,
            "The size factor falls with a job's size.");
    public static final Property SMALL_RELATIVE_TO_TIME = Property.of(
            "MULTIFACTOR_SMALL_RELATIVE_TO_TIME",
            SIZES,
            "Size relative to time",
            ValueForm.FLAG,
            "A job's size is its share of the cores, divided by its time limit in minutes.");
    public static final Property CORES = weight("CORES", SIZES, "Cores", "Of a job's share of its queue's cores.");
    public static final Property MEMORY = weight("MEMORY", SIZES, "Memory", "Of a job's share of its queue's memory.");
    public static final Property NODES = weight("NODES", SIZES, "Nodes", "Of a job's share of its queue's nodes.");
    public static final Property GPUS = weight("GPUS", SIZES, "GPUs", "Of a job's share of its queue's GPUs.");

    static final List<Property> ALL = List.of(
            AGE,
            MAX_AGE,
            ASSOCIATION,
            FAIR_SHARE,
            PARTITION,
            QOS,
            NOT_NORMALIZED,
            SIZE,
            FAVOR_SMALL,
            SMALL_RELATIVE_TO_TIME,
            CORES,
            MEMORY,
            NODES,
            GPUS);

    private MultifactorSettings() {}

    /** Only those of the trackable resources may be negative. */
    private static Property weight(String name, String section, String label, String help) {
        boolean signed = section.equals(SIZES) && !name.equals("SIZE");
        return Property.of(
                        "MULTIFACTOR_" + name,
                        section,
                        label + " weight",
                        signed ? ValueForm.INTEGER : ValueForm.WHOLE,
                        help)
                .usually("0")
                .within(signed ? -MOST_WEIGHT : 0, MOST_WEIGHT);
    }
}
