package org.batchdeck.organization.internal.charge;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** How usage is charged from some day on. The first of each setting's choices is its default. */
public enum RuleSetting implements Setting {
    FROM("Rules", "From", ValueForm.LINE, "The first day on which they hold, such as 2026-03-01."),
    BASIS(
            "Rules",
            "Charge by",
            ValueForm.CHOICE,
            "What a job's size is measured in.",
            "core-time",
            "wall-time",
            "processor-equivalent",
            "billing-units"),
    AMOUNT(
            "Rules",
            "Amount",
            ValueForm.CHOICE,
            "What a job held, or what it was measured to use.",
            "allocated",
            "used"),
    JOBS("Rules", "Jobs", ValueForm.CHOICE, "Which attempts pay.", "all", "successful"),
    NODE_FAILURES(
            "Rules",
            "Node failures",
            ValueForm.CHOICE,
            "Whether an attempt that was lost to a node failure pays.",
            "free",
            "charged"),
    QOS("Rules", "QoS", ValueForm.CHOICE, "Which of a job's QoS picks its rate.", "delivered", "requested"),
    UNKNOWN(
            "Rules",
            "Unknown amounts",
            ValueForm.CHOICE,
            "What becomes of an amount that the records lack.",
            "unpriced",
            "allocated",
            "free"),
    MEMORY_PER_CORE(
            "Rules",
            "Memory per core",
            ValueForm.SIZE,
            "The memory that is one processor equivalent. By default, the nodes' memory over their cores.");
    static final List<RuleSetting> CHOICES = List.of(BASIS, AMOUNT, JOBS, NODE_FAILURES, QOS, UNKNOWN);

    private final Description description;

    RuleSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        return description.form() == ValueForm.LINE && !typed.isEmpty()
                ? Days.normal(this, typed, now)
                : Setting.super.normal(typed, now);
    }
}
