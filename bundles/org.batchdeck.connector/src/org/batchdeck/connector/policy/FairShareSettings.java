package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** How past usage is counted: in windows for Moab's priority, and with a half-life for the multifactor one. */
public final class FairShareSettings {
    public static final String ALLOCATED = "allocated";
    public static final String PE = "pe";
    public static final String USED = "used";
    public static final String FAIR_TREE = "fair-tree";
    public static final String CLASSIC = "classic";
    private static final int MOST_WINDOWS = 366;

    private static final String WINDOWS = PolicySections.group(PolicySections.FAIR_SHARE, "Windows");
    private static final String TREE = PolicySections.group(PolicySections.FAIR_SHARE, "Multifactor");

    public static final Property METRIC = Property.of(
                    "FAIR_SHARE_METRIC",
                    PolicySections.FAIR_SHARE,
                    "Metric",
                    ValueForm.CHOICE,
                    "Core-seconds that were allocated, their processor equivalent, or those that were used.",
                    ALLOCATED,
                    PE,
                    USED)
            .usually(ALLOCATED);
    public static final Property WINDOW = Property.of(
                    "FAIR_SHARE_WINDOW",
                    WINDOWS,
                    "Window length",
                    ValueForm.DURATION,
                    "Moab's priority counts usage in windows of this length, such as 12h.")
            .usually("86400")
            .within(60, 366 * 86_400);
    public static final Property DEPTH = Property.of(
                    "FAIR_SHARE_DEPTH",
                    WINDOWS,
                    "Depth",
                    ValueForm.COUNT,
                    "How many windows count, the present one included. Up to " + MOST_WINDOWS + ".")
            .within(1, MOST_WINDOWS)
            .usually("7");
    public static final Property DECAY = Property.of(
                    "FAIR_SHARE_DECAY",
                    WINDOWS,
                    "Decay",
                    ValueForm.DECIMAL,
                    "Each window counts this much of the next newer one, from 0 to 1.")
            .within(0, 1)
            .usually("1");
    public static final Property ALGORITHM = Property.of(
                    "FAIR_SHARE_ALGORITHM",
                    TREE,
                    "Algorithm",
                    ValueForm.CHOICE,
                    "How the multifactor priority turns shares and usage into a factor.",
                    FAIR_TREE,
                    CLASSIC)
            .usually(FAIR_TREE);
    public static final Property HALF_LIFE = Property.of(
                    "FAIR_SHARE_HALF_LIFE",
                    TREE,
                    "Half-life",
                    ValueForm.DURATION,
                    "After this time, usage counts half in the multifactor priority.")
            .usually("604800")
            .within(1, PolicyModel.LONGEST);
    public static final Property NEVER_FADES = Property.of(
            "FAIR_SHARE_NEVER_FADES", TREE, "Usage never fades", ValueForm.FLAG, "The half-life is ignored.");
    public static final Property DAMPENING = Property.of(
                    "FAIR_SHARE_DAMPENING",
                    TREE,
                    "Dampening",
                    ValueForm.COUNT,
                    "The classic factor falls this many times more slowly with usage.")
            .usually("1");

    static final List<Property> ALL =
            List.of(METRIC, WINDOW, DEPTH, DECAY, ALGORITHM, HALF_LIFE, NEVER_FADES, DAMPENING);

    private FairShareSettings() {}
}
