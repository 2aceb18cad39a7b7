package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What schedulers commonly hold of a queue. A driver's {@code Schema} says which of these it has, and adds its own. */
public enum QueueSetting implements Setting {

    /** The word of a {@link QueueState}. */
    STATE(
            "General",
            "State",
            ValueForm.CHOICE,
            "Draining takes no new jobs, stopped starts none, and closed does neither.",
            "open",
            "draining",
            "stopped",
            "closed"),
    HOSTS("General", "Nodes", ValueForm.HOSTS, "Such as n[01-04]."),
    DEFAULT("General", "Default", ValueForm.FLAG, "Jobs that name none go here."),
    PRIORITY("General", "Priority", ValueForm.WHOLE, "Its part in its jobs' priority."),
    LIMIT(
            "Limits",
            "Time limit",
            ValueForm.DURATION,
            "The longest that a job may ask for, such as 2d. Empty is unlimited."),
    DEFAULT_LIMIT("Limits", "Default time limit", ValueForm.DURATION, "Of a job that asks for none."),
    MAX_NODES("Limits", "Most nodes per job", ValueForm.COUNT, "Empty is unlimited."),
    USERS("Access", "Users", ValueForm.NAMES, "Only these may use it. Empty is everyone."),
    GROUPS("Access", "Groups", ValueForm.NAMES, "Only members of these may use it. Empty is everyone."),
    ACCOUNTS("Access", "Accounts", ValueForm.NAMES, "Only these may use it. Empty is all."),
    QOS("Access", "QoS", ValueForm.NAMES, "Only jobs with one of these may use it. Empty is all."),
    DENIED_ACCOUNTS("Access", "Denied accounts", ValueForm.NAMES, "These may not use it."),
    DENIED_QOS("Access", "Denied QoS", ValueForm.NAMES, "Jobs with one of these may not use it.");

    private final Description description;

    QueueSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }
}
