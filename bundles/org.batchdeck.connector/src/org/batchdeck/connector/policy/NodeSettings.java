package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** How nodes are shared, and which ones a job gets. */
public final class NodeSettings {
    public static final Property NODE_SHARING = Property.of(
                    "NODE_SHARING",
                    PolicySections.NODES,
                    "Sharing",
                    ValueForm.CHOICE,
                    "What may run on a node together.",
                    "shared",
                    "single-user",
                    "single-job",
                    "single-task")
            .usually("shared");
    public static final Property NODE_BUSY = Property.of(
                    "NODE_BUSY",
                    PolicySections.NODES,
                    "Busy by",
                    ValueForm.CHOICE,
                    "Whether a job fills a node by what it was allocated, what it uses, or the larger.",
                    "allocated",
                    "used",
                    "either")
            .usually("allocated");
    public static final Property NODE_ALLOCATION = Property.of(
                    "NODE_ALLOCATION",
                    PolicySections.NODES,
                    "Allocation",
                    ValueForm.CHOICE,
                    "Which of the nodes that have room a job gets.",
                    "first",
                    "last",
                    "cpu-load",
                    "least-resources",
                    "contiguous",
                    "balanced",
                    "fastest",
                    "most-free",
                    "least-free")
            .usually("first");

    static final List<Property> ALL = List.of(NODE_SHARING, NODE_BUSY, NODE_ALLOCATION);

    private NodeSettings() {}
}
