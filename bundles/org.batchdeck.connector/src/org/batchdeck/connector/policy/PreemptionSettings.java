package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** Which jobs give way to which, and how. */
public final class PreemptionSettings {
    public static final Property PREEMPT_BY = Property.of(
                    "PREEMPT_BY",
                    PolicySections.PREEMPTION,
                    "Preempt by",
                    ValueForm.CHOICE,
                    "Whether a job may displace others by its QoS, or by its queue's priority.",
                    "none",
                    "qos",
                    "queue")
            .usually("none");
    public static final Property PREEMPT_MODE = Property.of(
                    "PREEMPT_MODE",
                    PolicySections.PREEMPTION,
                    "Preempted jobs",
                    ValueForm.CHOICE,
                    "What happens to them. A suspended job keeps its memory and GPUs.",
                    "requeue",
                    "suspend",
                    "cancel")
            .usually("requeue");
    public static final Property PREEMPT_ORDER = Property.of(
                    "PREEMPT_ORDER",
                    PolicySections.PREEMPTION,
                    "First to go",
                    ValueForm.CHOICE,
                    "Which jobs are displaced first.",
                    "lowest-priority",
                    "youngest",
                    "smallest")
            .usually("lowest-priority");
    public static final Property PREEMPT_EXEMPT_TIME = Property.of(
                    "PREEMPT_EXEMPT_TIME",
                    PolicySections.PREEMPTION,
                    "Exempt time",
                    ValueForm.DURATION,
                    "A job is not preempted before it has run this long.")
            .within(1, PolicyModel.LONGEST);
    public static final Property PREEMPTOR_QOS = Property.of(
            "PREEMPTOR_QOS",
            PolicySections.PREEMPTION,
            "QoS that preempt",
            ValueForm.NAMES,
            "If empty, each QoS says itself which others it preempts.");
    public static final Property PREEMPTEE_QOS = Property.of(
            "PREEMPTEE_QOS",
            PolicySections.PREEMPTION,
            "QoS that give way",
            ValueForm.NAMES,
            "Those that the QoS named as preempting displace; if empty, all others.");

    static final List<Property> ALL =
            List.of(PREEMPT_BY, PREEMPT_MODE, PREEMPT_ORDER, PREEMPT_EXEMPT_TIME, PREEMPTOR_QOS, PREEMPTEE_QOS);

    private PreemptionSettings() {}
}
