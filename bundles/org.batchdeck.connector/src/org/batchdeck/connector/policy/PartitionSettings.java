package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which part of the machine a job goes to. A partition is a set of nodes, not a queue. */
public final class PartitionSettings {
    public static final Property PARTITION_ALLOCATION = Property.of(
                    "PARTITION_ALLOCATION",
                    PolicySections.PARTITIONS,
                    "Partition choice",
                    ValueForm.CHOICE,
                    "Which partition a job goes to; with span it may have nodes of several.",
                    "span",
                    "best-fit",
                    "best-fit-percent",
                    "load-balance",
                    "load-balance-percent",
                    "first-start",
                    "first-completion",
                    "round-robin")
            .usually("span");

    static final List<Property> ALL = List.of(PARTITION_ALLOCATION);

    private PartitionSettings() {}
}
