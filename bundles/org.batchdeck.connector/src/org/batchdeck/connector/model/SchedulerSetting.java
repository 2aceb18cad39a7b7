package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** How a scheduler's controller commonly runs. A driver's {@code Schema} says which of these it has, and adds its own. */
public enum SchedulerSetting implements Setting {
    LOG_LEVEL("Logging", "Log level", ValueForm.NAME, "How much the controller logs."),
    LOG_FLAGS("Logging", "Log flags", ValueForm.NAMES, "The subjects that it logs in detail."),
    LOG_FILE("Logging", "Log file", ValueForm.PATH, "On the controller's machine."),
    LOG_SIZE("Logging", "Rotate the log at", ValueForm.SIZE, "Such as 100M."),
    LOGS_KEPT("Logging", "Old logs kept", ValueForm.WHOLE, "How many rotated files stay."),
    POLL_INTERVAL(
            "Intervals", "Scheduling interval", ValueForm.DURATION, "The time between scheduling passes, such as 30s."),
    JOB_PURGE("Intervals", "Purge ended jobs after", ValueForm.DURATION, "How long the controller still lists them."),
    NODE_TIMEOUT(
            "Intervals", "Node time-out", ValueForm.DURATION, "A node that is silent for this long counts as down."),
    MAIL_PROGRAM("Notification", "Mail program", ValueForm.PATH, "It sends the mail that jobs ask for."),
    ADMIN_MAIL(
            "Notification", "Administrator's address", ValueForm.LINE, "Where the scheduler reports its own trouble."),
    STATISTICS_INTERVAL(
            "Statistics", "Sample jobs every", ValueForm.DURATION, "How often the scheduler measures their use.");

    private final Description description;

    SchedulerSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }
}
