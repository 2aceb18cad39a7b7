package org.batchdeck.connector.model;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Pattern;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** What schedulers commonly hold of a credential. A driver's {@code Schema} says which of these each kind has, and adds its own. */
public enum CredentialSetting implements Setting {
    PARENT("Access", "Parent account", ValueForm.NAME, "The account that it is part of."),
    MEMBERS("Access", "Users", ValueForm.NAMES, "Those that belong to it."),
    ACCOUNT_LIST("Access", "Accounts", ValueForm.NAMES, "Those that it may charge."),
    QOS_LIST("Access", "QoS", ValueForm.NAMES, "Those that its jobs may have."),
    QUEUE_LIST("Access", "Queues", ValueForm.NAMES, "Those that it may use. Empty is all that admit it."),
    PARTITION_LIST(
            "Access", "Node partitions", ValueForm.NAMES, "The named sets of nodes that it may use. Empty is all."),
    RESERVATION("Access", "Required reservation", ValueForm.NAME, "Its jobs run only in this one."),
    DEFAULT_ACCOUNT("Defaults", "Default account", ValueForm.NAME, "Of a job that names none."),
    DEFAULT_QOS("Defaults", "Default QoS", ValueForm.NAME, "Of a job that names none."),
    DEFAULT_QUEUE("Defaults", "Default queue", ValueForm.NAME, "Of a job that names none."),
    PRIORITY("Priority", "Priority", ValueForm.INTEGER, "Its part in its jobs' priority."),
    SHARE("Priority", "Fair-share target", ValueForm.DECIMAL, "What it should get, against the others."),
    SHARE_KIND(
            "Priority",
            "Kind of target",
            ValueForm.CHOICE,
            "A floor only raises priority, a cap only lowers it, and an absolute one is an amount.",
            "target",
            "floor",
            "cap",
            "absolute"),
    MAX_JOBS("Limits", "Most jobs", ValueForm.WHOLE, "Running at once. Empty is unlimited."),
    MAX_CORES("Limits", "Most cores", ValueForm.WHOLE, "Held at once."),
    MAX_NODES_HELD("Limits", "Most nodes", ValueForm.WHOLE, "Held at once."),
    MAX_GPUS("Limits", "Most GPUs", ValueForm.WHOLE, "Held at once."),
    MAX_CORE_TIME(
            "Limits", "Most core time", ValueForm.DURATION, "What its running jobs may still use, such as 5000h."),
    SOFT_JOBS("Soft limits", "Jobs", ValueForm.WHOLE, "A soft limit is passed only when nothing else can run."),
    SOFT_CORES("Soft limits", "Cores", ValueForm.WHOLE, "Held at once."),
    SOFT_NODES("Soft limits", "Nodes", ValueForm.WHOLE, "Held at once."),
    SOFT_GPUS("Soft limits", "GPUs", ValueForm.WHOLE, "Held at once."),
    SOFT_CORE_TIME("Soft limits", "Core time", ValueForm.DURATION, "What its running jobs may still use."),
    LEVEL(
            "Administration",
            "Scheduler's level",
            ValueForm.CHOICE,
            "What the scheduler itself lets this user do.",
            "none",
            "operator",
            "administrator"),
    COORDINATORS("Administration", "Coordinators", ValueForm.NAMES, "The users who may manage it and its jobs."),
    MAIL("Administration", "Mail address", ValueForm.LINE, "Where notices and statements go."),
    COMMENT("Administration", "Comment", ValueForm.LINE, "Any text on one line."),
    CREDITS("Administration", "Credits", ValueForm.DECIMAL, "What it may spend in all, at the cluster's rates."),
    NO_STATISTICS(
            "Administration",
            "Keep no statistics",
            ValueForm.FLAG,
            "Charts and rankings do not name it. Its use still counts, and is billed.");

    private static final Pattern ADDRESS = Pattern.compile(
            "(?!.*\\.[.@])(?![.-])[\\p{L}\\p{N}_.%+'=-]{1,64}@(?![.-])[\\p{L}\\p{N}.-]{1,255}(?<![.-])");

    private final Description description;

    CredentialSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        if (this != MAIL) {
            return Setting.super.normal(typed, now);
        }
        String address = Setting.super.normal(typed.strip(), now);
        if (!address.isEmpty() && !ADDRESS.matcher(address).matches()) {
            throw refusal(Words.quote(address) + " is not one address, such as ana@example.org.");
        }
        return address;
    }

    @Override
    public Description description() {
        return description;
    }
}
