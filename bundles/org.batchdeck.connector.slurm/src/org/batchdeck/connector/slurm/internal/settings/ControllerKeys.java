package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** The cluster-wide settings of slurm.conf that can be edited. */
public final class ControllerKeys {
    private static final String INTERVALS = "Intervals";
    private static final String NOTIFICATION = "Notification";
    private static final String LOGROTATE = "Slurm leaves the rotation of its log to logrotate.";

    static final Key LOG_LEVEL = Key.of(
            Property.like(SchedulerSetting.LOG_LEVEL)
                    .taking(ValueForm.CHOICE, Notation.LEVELS.toArray(String[]::new))
                    .usually("info"),
            "SlurmctldDebug",
            Notation.LOG_LEVEL,
            "");
    static final Key LOG_FLAGS = Key.of(
            Property.like(SchedulerSetting.LOG_FLAGS)
                    .helping("The subjects that it logs in detail, such as Backfill,Priority."),
            "DebugFlags",
            Notation.LOG_FLAGS,
            "");
    static final Key LOG_FILE = text(
            Property.like(SchedulerSetting.LOG_FILE).helping("On the controller's machine. Empty logs to syslog."),
            "SlurmctldLogFile");

    static final List<Key> ALL = List.of(
            LOG_LEVEL,
            LOG_FLAGS,
            LOG_FILE,
            seconds(Property.like(SchedulerSetting.POLL_INTERVAL).usually("60"), "SchedulerParameters.sched_interval"),
            seconds(
                            Property.of(
                                            "BACKFILL_INTERVAL",
                                            INTERVALS,
                                            "Backfill interval",
                                            ValueForm.DURATION,
                                            "The time between backfill passes.")
                                    .usually("30"),
                            "SchedulerParameters.bf_interval")
                    .upTo(10_800),
            seconds(Property.like(SchedulerSetting.JOB_PURGE).usually("300"), "MinJobAge")
                    .upTo(Integer.MAX_VALUE),
            seconds(Property.like(SchedulerSetting.NODE_TIMEOUT).usually("300"), "SlurmdTimeout"),
            seconds(
                    Property.of(
                                    "TAKEOVER_TIMEOUT",
                                    INTERVALS,
                                    "Backup takes over after",
                                    ValueForm.DURATION,
                                    "How long the primary controller may be silent.")
                            .usually("120"),
                    "SlurmctldTimeout"),
            seconds(
                    Property.of(
                                    "KILL_WAIT",
                                    INTERVALS,
                                    "Kill wait",
                                    ValueForm.DURATION,
                                    "The time between a job's SIGTERM and its SIGKILL.")
                            .usually("30"),
                    "KillWait"),
            Key.of(
                            Property.of(
                                            "MAX_JOB_COUNT",
                                            INTERVALS,
                                            "Most jobs held",
                                            ValueForm.COUNT,
                                            "Waiting, running and not yet purged. It needs a restart.")
                                    .usually("10000"),
                            "MaxJobCount",
                            Notation.NUMBER,
                            "")
                    .upTo(67_000_000)
                    .by(Key.Route.RESTART),
            text(Property.like(SchedulerSetting.MAIL_PROGRAM), "MailProg"),
            text(
                    Property.of(
                            "MAIL_DOMAIN",
                            NOTIFICATION,
                            "Mail domain",
                            ValueForm.NAME,
                            "Added to a user's name to make an address."),
                    "MailDomain"),
            text(
                    Property.of(
                            "PRIMARY_ON_PROGRAM",
                            NOTIFICATION,
                            "On taking charge",
                            ValueForm.PATH,
                            "A program that a controller runs when it takes charge."),
                    "SlurmctldPrimaryOnProg"),
            text(
                    Property.of(
                            "PRIMARY_OFF_PROGRAM",
                            NOTIFICATION,
                            "On giving up charge",
                            ValueForm.PATH,
                            "A program that a controller runs when it steps down."),
                    "SlurmctldPrimaryOffProg"),
            seconds(Property.like(SchedulerSetting.STATISTICS_INTERVAL).usually("30"), "JobAcctGatherFrequency.task"),
            Key.of(
                            Property.of(
                                    "NODE_STATISTICS_INTERVAL",
                                    "Statistics",
                                    "Sample nodes every",
                                    ValueForm.DURATION,
                                    "How often their energy use is read. Empty is never."),
                            "AcctGatherNodeFreq",
                            Notation.SECONDS_IF_ANY,
                            "0")
                    .upTo(Key.SHORT)
                    .by(Key.Route.RECONFIGURE));

    public static final Schema SCHEMA = new Schema(
            Equipment.SCHEDULER,
            "scheduler",
            List.copyOf(ALL),
            Set.of(),
            Map.of(
                    SchedulerSetting.LOG_SIZE,
                    LOGROTATE,
                    SchedulerSetting.LOGS_KEPT,
                    LOGROTATE,
                    SchedulerSetting.ADMIN_MAIL,
                    "Slurm mails no administrator; its triggers run a program instead."),
            Map.of(
                    EditAction.Verb.CREATE,
                    "A cluster has one scheduler.",
                    EditAction.Verb.DELETE,
                    "A cluster has one scheduler."));

    private ControllerKeys() {}

    /** @param config as scontrol shows it */
    public static Map<String, String> values(Map<String, String> config) {
        return Key.values(ALL, config);
    }

    private static Key seconds(Property property, String name) {
        return Key.of(property, name, Notation.SECONDS, "").upTo(Key.SHORT).by(Key.Route.RECONFIGURE);
    }

    private static Key text(Property property, String name) {
        return Key.of(property, name, Notation.TEXT, "").by(Key.Route.RECONFIGURE);
    }

    static Key withId(String id) {
        return ALL.stream().filter(key -> key.id().equals(id)).findFirst().orElseThrow();
    }
}
