package org.batchdeck.connector.policy;

import java.util.List;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.ValueForm;

/** What holds for every job: limits, deferral, and how its time is counted. */
public final class JobSettings {
    public static final Property JOB_MAX_WALL_TIME = Property.of(
                    "JOB_MAX_WALL_TIME",
                    PolicySections.JOBS,
                    "Longest wall time",
                    ValueForm.DURATION,
                    "A job that asks for more does not start.")
            .within(1, PolicyModel.LONGEST);
    public static final Property JOB_MAX_CORES = Property.of(
            "JOB_MAX_CORES",
            PolicySections.JOBS,
            "Most cores",
            ValueForm.COUNT,
            "A job that asks for more does not start.");
    public static final Property JOB_MAX_CORE_TIME = Property.of(
                    "JOB_MAX_CORE_TIME",
                    PolicySections.JOBS,
                    "Most core time",
                    ValueForm.DURATION,
                    "A job whose cores times its wall time are more does not start.")
            .within(1, 1_000_000 * PolicyModel.LONGEST);
    public static final Property JOB_MAX_STARTS = Property.of(
            "JOB_MAX_STARTS",
            PolicySections.JOBS,
            "Most starts",
            ValueForm.COUNT,
            "A job that has started this often is cancelled instead of requeued.");
    public static final Property JOB_MAX_PREEMPTIONS = Property.of(
                    "JOB_MAX_PREEMPTIONS",
                    PolicySections.JOBS,
                    "Most preemptions",
                    ValueForm.WHOLE,
                    "A job that has been preempted this often is left alone.")
            .within(0, 1_000_000);
    public static final Property JOB_OVERRUN = Property.of(
                    "JOB_OVERRUN",
                    PolicySections.JOBS,
                    "Overrun",
                    ValueForm.DURATION,
                    "How long a job may run past its wall time.")
            .within(1, PolicyModel.LONGEST);
    public static final Property DEFER_TIME = Property.of(
                    "DEFER_TIME",
                    PolicySections.JOBS,
                    "Deferral",
                    ValueForm.DURATION,
                    "How long a deferred job is left out.")
            .usually("3600")
            .within(1, PolicyModel.LONGEST);
    public static final Property DEFER_STARTS = Property.of(
                    "DEFER_STARTS",
                    PolicySections.JOBS,
                    "Starts before deferral",
                    ValueForm.COUNT,
                    "A job is deferred after this many failed starts.")
            .usually("1");
    public static final Property DEFER_COUNT = Property.of(
                    "DEFER_COUNT",
                    PolicySections.JOBS,
                    "Deferrals before hold",
                    ValueForm.WHOLE,
                    "A job that has been deferred this often is held the next time.")
            .usually("24")
            .within(0, 1_000_000);
    public static final Property PRIORITY_ACCRUAL = Property.of(
                    "PRIORITY_ACCRUAL",
                    PolicySections.JOBS,
                    "Priority accrues",
                    ValueForm.CHOICE,
                    "Since submission, since its release, or only while no limit blocks it.",
                    "always",
                    "eligible",
                    "within-limits")
            .usually("eligible");
    public static final Property SCALE_BY_SPEED = Property.of(
                    "SCALE_BY_SPEED",
                    PolicySections.JOBS,
                    "Scale by node speed",
                    ValueForm.FLAG,
                    "Divides a job's wall time by the speed of its slowest node.")
            .usually("no");

    static final List<Property> ALL = List.of(
            JOB_MAX_WALL_TIME,
            JOB_MAX_CORES,
            JOB_MAX_CORE_TIME,
            JOB_MAX_STARTS,
            JOB_MAX_PREEMPTIONS,
            JOB_OVERRUN,
            DEFER_TIME,
            DEFER_STARTS,
            DEFER_COUNT,
            PRIORITY_ACCRUAL,
            SCALE_BY_SPEED);

    private JobSettings() {}
}
