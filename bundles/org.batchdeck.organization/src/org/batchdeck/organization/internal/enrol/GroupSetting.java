package org.batchdeck.organization.internal.enrol;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.organization.internal.budget.BudgetSetting;

/** What a new group is given, besides its name. */
public enum GroupSetting implements Setting {
    PARENT("Parent account", ValueForm.NAME, "The account that it is part of. Empty is the top."),
    USERS("Users", ValueForm.NAMES, "Logins, which must exist. Each keeps their other accounts."),
    SHARE("Fair-share target", ValueForm.DECIMAL, "What it should get, against the others."),
    QOS("QoS", ValueForm.NAMES, "Those that its jobs may have. Empty inherits them."),
    QUEUES("Queues", ValueForm.NAMES, "It joins their lists of accounts. One that is open to all stays so."),
    BUDGET("Budget", ValueForm.DECIMAL, "What it may use in each period. Empty is no budget."),
    BUDGET_UNIT("Budget's unit", BudgetSetting.UNIT),
    BUDGET_PERIOD(
            "Budget's period",
            ValueForm.CHOICE,
            "One amount in all, the default, or a new one regularly.",
            "fixed",
            "monthly",
            "quarterly",
            "yearly");

    private final Description description;

    GroupSetting(String label, ValueForm form, String help, String... choices) {
        description = new Description("", label, form, help, List.of(choices));
    }

    GroupSetting(String label, Setting like) {
        description = new Description(
                "",
                label,
                like.description().form(),
                like.description().help(),
                like.description().choices());
    }

    @Override
    public Description description() {
        return description;
    }

    /** Names may be pasted as a column, or with spaces between them. */
    @Override
    public String normal(String typed, ZonedDateTime now) {
        return Setting.super.normal(
                description.form() == ValueForm.NAMES ? typed.replaceAll("[\\s;]+", ",") : typed, now);
    }
}
