package org.batchdeck.connector.gridengine.internal.schema;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** The global configuration, and the scheduler thread's. */
public final class SchedulerSchema {
    public static final List<Attribute> GLOBAL = List.of(
            Attribute.common(
                    Property.like(SchedulerSetting.LOG_LEVEL)
                            .taking(ValueForm.CHOICE, "log_err", "log_warning", "log_info"),
                    "loglevel",
                    "log_warning"),
            Attribute.common(Property.like(SchedulerSetting.NODE_TIMEOUT), "max_unheard", "00:05:00"),
            Attribute.common(
                    Property.like(SchedulerSetting.STATISTICS_INTERVAL)
                            .helping("How often the nodes report their load and their jobs' use."),
                    "load_report_time",
                    "00:00:40"),
            Attribute.own(
                    "reschedule_unknown",
                    "00:00:00",
                    "Intervals",
                    "Restart a silent node's jobs after",
                    ValueForm.DURATION,
                    "Empty is never."),
            Attribute.own(
                    "finished_jobs",
                    "100",
                    "Intervals",
                    "Ended jobs listed",
                    ValueForm.WHOLE,
                    "How many of the latest the qmaster keeps."),
            Attribute.common(Property.like(SchedulerSetting.MAIL_PROGRAM), "mailer", "/bin/mail"),
            Attribute.common(Property.like(SchedulerSetting.ADMIN_MAIL), "administrator_mail", "none"),
            Attribute.pairs(
                    "reporting_params",
                    "Statistics",
                    "Accounting and reporting",
                    "Such as accounting=true,reporting=false,flush_time=00:00:15."),
            Attribute.own(
                    "qmaster_params",
                    "none",
                    "Logging",
                    "qmaster parameters",
                    ValueForm.LINE,
                    "Such as MONITOR_TIME=0:1:0."),
            Attribute.own(
                    "execd_params", "none", "Logging", "execd parameters", ValueForm.LINE, "Such as KEEP_ACTIVE=true."),
            Attribute.own(
                    "max_jobs", "0", "Limits", "Most jobs", ValueForm.WHOLE, "In the whole cluster. 0 is unlimited."),
            Attribute.own(
                    "max_u_jobs",
                    "0",
                    "Limits",
                    "Most jobs per user",
                    ValueForm.WHOLE,
                    "Waiting or running. 0 is unlimited."),
            Attribute.own(
                    "max_aj_tasks", "75000", "Limits", "Most tasks per array", ValueForm.WHOLE, "0 is unlimited."));

    public static final List<Attribute> THREAD = List.of(
            Attribute.common(Property.like(SchedulerSetting.POLL_INTERVAL), "schedule_interval", "0:0:15"),
            Attribute.own(
                    "flush_submit_sec",
                    "0",
                    "Intervals",
                    "Schedule after a submission",
                    ValueForm.WHOLE,
                    "In seconds. 0 waits for the next pass."),
            Attribute.own(
                    "flush_finish_sec",
                    "0",
                    "Intervals",
                    "Schedule after a job's end",
                    ValueForm.WHOLE,
                    "In seconds. 0 waits for the next pass."),
            Attribute.own(
                    "params",
                    "none",
                    "Logging",
                    "Scheduler parameters",
                    ValueForm.LINE,
                    "Such as MONITOR=true or PROFILE=true."),
            Attribute.own(
                    "schedd_job_info",
                    "false",
                    "Logging",
                    "Record why jobs wait",
                    ValueForm.LINE,
                    "true, false, or job_list and some jobs."),
            Attribute.own("maxujobs", "0", "Limits", "Most running jobs per user", ValueForm.WHOLE, "0 is unlimited."),
            Attribute.own(
                    "max_reservation",
                    "0",
                    "Limits",
                    "Most jobs with a reservation",
                    ValueForm.WHOLE,
                    "In one pass, of those with -R y. With 0, any job that fits may pass them."),
            Attribute.own(
                    "queue_sort_method",
                    "load",
                    "Limits",
                    "Sort queues by",
                    ValueForm.CHOICE,
                    "The nodes' load, or the sequence numbers.",
                    "load",
                    "seqno"));

    public static final String NO_ROTATION =
            "Grid Engine leaves the rotation of its log to a script such as util/logchecker.sh.";

    public static final Schema SCHEMA = new Schema(
            Equipment.SCHEDULER,
            "scheduler",
            Stream.concat(THREAD.stream(), GLOBAL.stream())
                    .map(Attribute::setting)
                    .sorted(Comparator.comparing((Setting one) -> List.of(
                                            "Logging", "Intervals", "Notification", "Statistics", "Limits")
                                    .indexOf(one.description().section()))
                            .thenComparing(one -> Stream.of(SchedulerSetting.values())
                                    .noneMatch(common -> common.id().equals(one.id()))))
                    .toList(),
            Set.of(),
            Map.of(
                    SchedulerSetting.LOG_FLAGS,
                    "Grid Engine has no log flags; its qmaster and scheduler parameters turn monitoring on.",
                    SchedulerSetting.LOG_FILE,
                    "Grid Engine always logs to the file messages in the qmaster's spool folder.",
                    SchedulerSetting.LOG_SIZE,
                    NO_ROTATION,
                    SchedulerSetting.LOGS_KEPT,
                    NO_ROTATION,
                    SchedulerSetting.JOB_PURGE,
                    "Grid Engine keeps a number of ended jobs, not for a time; set the ended jobs listed instead."),
            Map.of(
                    EditAction.Verb.CREATE,
                    "A cluster has one scheduler.",
                    EditAction.Verb.DELETE,
                    "A cluster has one scheduler."));

    private SchedulerSchema() {}
}
