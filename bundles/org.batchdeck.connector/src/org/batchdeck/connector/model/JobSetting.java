package org.batchdeck.connector.model;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Shell;
import org.batchdeck.connector.usage.Intervals;

/** What a job is submitted with. Whatever is left out is for the script's own directives, or the scheduler, to settle. */
public enum JobSetting implements Setting {
    SCRIPT("Job", "Script", ValueForm.PATH, "The script's path on the cluster."),
    /** {@link Shell#split} gives the words. */
    ARGUMENTS(
            "Job",
            "Arguments",
            ValueForm.TEXT,
            "Words for the script. Nothing is expanded; quotes group words and keep signs as they are."),
    NAME("Job", "Name", ValueForm.LINE, "By default the script's."),
    TEMPLATE("Job", "Template", ValueForm.NAME, "One of the scheduler's own job templates."),
    QUEUE("Job", "Queue", ValueForm.NAMES, "With several, the first that has room."),
    DURATION("Job", "Duration", ValueForm.DURATION, "The wall-time limit, such as 90m or 2d."),
    CORES("Job", "Cores", ValueForm.COUNT, "For the whole job."),
    NODES("Resources", "Nodes", ValueForm.COUNT, "How many nodes the cores are spread over."),
    GPUS("Resources", "GPUs", ValueForm.COUNT, "On each node."),
    MEMORY("Resources", "Memory", ValueForm.SIZE, "On each node, such as 4G."),
    SWAP("Resources", "Swap", ValueForm.SIZE, "On each node."),
    FEATURES("Resources", "Features", ValueForm.NAMES, "Each node must have all of these."),
    OS("Resources", "Operating system", ValueForm.NAME, "As the scheduler names it."),
    ARCHITECTURE("Resources", "Architecture", ValueForm.NAME, "As the scheduler names it."),
    HOSTS("Resources", "Node list", ValueForm.HOSTS, "The nodes to run on, such as n[01-04]."),
    START("Timing", "Earliest start", ValueForm.TIME, "Such as 2027-03-10T08:00, tomorrow or +2h."),
    RESERVATION("Timing", "Reservation", ValueForm.NAME, "The id of the reservation to run in."),
    AFTER("Timing", "After", ValueForm.NAMES, "Ids of jobs that must end first, however they end."),
    AFTER_SUCCESS("Timing", "After success of", ValueForm.NAMES, "Ids of jobs that must succeed first."),
    /** {@code FIRST-LAST}, perhaps with {@code :STEP}. */
    ARRAY("Timing", "Array", ValueForm.LINE, "Task numbers, such as 1-100 or 1-100:10."),
    ARRAY_RUNNING("Timing", "Tasks at a time", ValueForm.COUNT, "The most tasks of the array that run at once."),
    FOLDER("Files", "Working folder", ValueForm.PATH, "Where it runs."),
    INPUT("Files", "Input", ValueForm.PATH, "The file to read standard input from."),
    OUTPUT("Files", "Output", ValueForm.PATH, "The scheduler's own placeholders apply."),
    ERRORS("Files", "Errors", ValueForm.PATH, "The scheduler's own placeholders apply."),
    USER("Credentials", "User", ValueForm.NAME, "Administrators may submit for someone else."),
    GROUP("Credentials", "Group", ValueForm.NAME, "The group to run as."),
    ACCOUNT("Credentials", "Account", ValueForm.NAME, "What its usage is charged to."),
    QOS("Credentials", "QoS", ValueForm.NAME, "The quality of service."),
    PRIORITY("Credentials", "Priority", ValueForm.INTEGER, "In the scheduler's own range."),
    HOLD("Options", "Hold", ValueForm.FLAG, "It waits until it is released."),
    PREEMPTIBLE("Options", "Preemptible", ValueForm.FLAG, "Other jobs may stop it to run."),
    PREEMPTOR("Options", "Preemptor", ValueForm.FLAG, "It may stop preemptible jobs to run."),
    RESTARTABLE("Options", "Restartable", ValueForm.FLAG, "It may be run again from its start."),
    MAIL("Options", "Mail at", ValueForm.CHOICES, "When to send mail.", "start", "end", "failure"),
    MAIL_TO("Options", "Mail to", ValueForm.NAME, "By default the user."),
    /** Batchdeck keeps this itself, and no scheduler is told. */
    SAMPLE_EVERY(
            "Options",
            "Sample every",
            ValueForm.DURATION,
            "How often its use is sampled, such as 1m30s; by default 20s.");

    private static final Pattern TASKS = Pattern.compile("(\\d{1,9})-(\\d{1,9})(?::[1-9]\\d{0,8})?");

    private final Description description;

    JobSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = Setting.super.normal(typed, now);
        if (this == ARGUMENTS && Shell.split(value).isEmpty()) {
            throw refusal("A quote is not closed.");
        }
        if (this == SAMPLE_EVERY && !value.isEmpty()) {
            Intervals.whyNot(Long.parseLong(value)).ifPresent(why -> {
                throw refusal(why);
            });
        }
        if (this == ARRAY && !value.isEmpty()) {
            Matcher tasks = TASKS.matcher(value.strip());
            if (!tasks.matches() || Long.parseLong(tasks.group(1)) > Long.parseLong(tasks.group(2))) {
                throw refusal(Words.quote(value) + " is not a range of tasks, such as 1-100 or 1-100:10.");
            }
            return value.strip();
        }
        return value;
    }
}
