package org.batchdeck.organization.internal.budget;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.organization.internal.charge.Days;

/** What a budget is made of. */
public enum BudgetSetting implements Setting {
    ACCOUNT("Account", ValueForm.NAME, "Its jobs count, and those of its sub-accounts."),
    AMOUNT("Amount", ValueForm.DECIMAL, "What it may use in each period."),
    UNIT("Unit", ValueForm.CHOICE, "Money, the default, is in the currency of the rates.", "money", "core-hours"),
    PERIOD(
            "Period",
            ValueForm.CHOICE,
            "One amount in all, the same in any trailing days, or a new one regularly.",
            "fixed",
            "rolling",
            "monthly",
            "quarterly",
            "yearly"),
    DAYS("Days", ValueForm.COUNT, "How many days a rolling budget looks back, today included."),
    FROM("From", ValueForm.LINE, "The first day, such as 2026-03-01. Empty starts the present period."),
    UNTIL("Until", ValueForm.LINE, "The first day on which it no longer holds. Empty is open-ended."),
    FALLBACK("Fallback account", ValueForm.NAME, "It pays for whatever is beyond the amount."),
    COMMENT("Comment", ValueForm.LINE, "Any text on one line, such as a grant's number.");

    private final Description description;

    BudgetSetting(String label, ValueForm form, String help, String... choices) {
        description = new Description("", label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        return (this == FROM || this == UNTIL) && !typed.isEmpty()
                ? Days.normal(this, typed, now)
                : Setting.super.normal(typed, now);
    }
}
