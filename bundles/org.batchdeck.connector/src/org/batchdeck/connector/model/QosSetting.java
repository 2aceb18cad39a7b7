package org.batchdeck.connector.model;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What schedulers commonly hold of a QoS, beyond each {@link CredentialSetting}. */
public enum QosSetting implements Setting {
    WAIT_WEIGHT("Service", "Queue-time weight", ValueForm.INTEGER, "Priority for each minute that a job has waited."),
    WAIT_TARGET("Service", "Queue-time target", ValueForm.DURATION, "A job's priority rises as its wait nears this."),
    EXPANSION_WEIGHT(
            "Service",
            "Expansion-factor weight",
            ValueForm.INTEGER,
            "Priority for a job's wait against its time limit."),
    EXPANSION_TARGET(
            "Service",
            "Expansion-factor target",
            ValueForm.DECIMAL,
            "A job's priority rises as its factor nears this."),
    PREEMPT_AFTER(
            "Thresholds",
            "Preempt after waiting",
            ValueForm.DURATION,
            "Its job may preempt only once it has waited this long."),
    PREEMPT_AT_EXPANSION(
            "Thresholds", "Preempt at expansion factor", ValueForm.DECIMAL, "Or once its factor has reached this."),
    RESERVE_AFTER(
            "Thresholds",
            "Reserve after waiting",
            ValueForm.DURATION,
            "Its job gets nodes set aside once it has waited this long."),
    RESERVE_AT_EXPANSION(
            "Thresholds", "Reserve at expansion factor", ValueForm.DECIMAL, "Or once its factor has reached this."),
    ENTER_AFTER(
            "Thresholds",
            "Enter reservations after waiting",
            ValueForm.DURATION,
            "Its job may use a reservation for this QoS once it has waited this long."),
    ENTER_AT_EXPANSION(
            "Thresholds",
            "Enter reservations at expansion factor",
            ValueForm.DECIMAL,
            "Or once its factor has reached this."),
    COST("Costs", "Cost of allocated resources", ValueForm.DECIMAL, "The factor by which the scheduler counts them."),
    USE_COST("Costs", "Cost of used resources", ValueForm.DECIMAL, "The factor by which the scheduler counts them."),
    FLAGS(
            "Flags",
            "Flags",
            ValueForm.CHOICES,
            "How its jobs are treated.",
            "deadline",
            "dedicated",
            "no-backfill",
            "no-reservation",
            "always-reserve",
            "user-reservations",
            "provision",
            "next-to-run",
            "preemptor",
            "preemptee",
            "ignore-limits");

    private final Description description;

    QosSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }
}
