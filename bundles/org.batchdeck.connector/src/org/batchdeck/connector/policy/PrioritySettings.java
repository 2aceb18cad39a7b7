package org.batchdeck.connector.policy;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which priority orders the waiting jobs. {@link MoabSettings} and {@link MultifactorSettings} hold the weights. */
public final class PrioritySettings {
    public static final String SUBMIT_ORDER = "submit-order";
    public static final String MOAB = "moab";
    public static final String MULTIFACTOR = "multifactor";

    public static final Property KIND = Property.of(
                    "PRIORITY",
                    PolicySections.PRIORITY,
                    "Priority",
                    ValueForm.CHOICE,
                    "Submit order, Moab's weighted components, or Slurm's multifactor priority.",
                    SUBMIT_ORDER,
                    MOAB,
                    MULTIFACTOR)
            .usually(SUBMIT_ORDER);
    public static final Property PERIOD = Property.of(
                    "PRIORITY_PERIOD",
                    PolicySections.PRIORITY,
                    "Recalculate every",
                    ValueForm.DURATION,
                    "How often fair share and the waiting jobs' priorities are worked out anew.")
            .usually("300")
            .within(1, 7 * 86_400);
    public static final Property IGNORE_NICE = Property.of(
            "IGNORE_NICE",
            PolicySections.PRIORITY,
            "Ignore nice values",
            ValueForm.FLAG,
            "Otherwise a job's nice value is taken from its priority.");
    public static final Property SITE_FACTOR = Property.of(
                    "SITE_FACTOR",
                    PolicySections.PRIORITY,
                    "Site factor",
                    ValueForm.INTEGER,
                    "Added to the multifactor priority of each job that has none of its own.")
            .usually("0")
            .within(-Integer.MAX_VALUE, Integer.MAX_VALUE);

    static final List<Property> ALL = Stream.of(
                    List.of(KIND, PERIOD, IGNORE_NICE, SITE_FACTOR), MoabSettings.ALL, MultifactorSettings.ALL)
            .flatMap(List::stream)
            .toList();

    private PrioritySettings() {}
}
