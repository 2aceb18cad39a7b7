package org.batchdeck.diagnostics.internal.notify;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.send.Mail;
import org.batchdeck.connector.send.Webhook;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** Where a cluster's alerts go. */
public enum NotifySetting implements Setting {
    MAIL("Mail to", ValueForm.LINE, "One address, or several joined by commas."),
    WEBHOOK("Webhook", ValueForm.LINE, "A URL that gets JSON, or secret:NAME for one that holds a token."),
    SEVERITY(
            "From severity",
            ValueForm.CHOICE,
            "The mildest that is sent. Empty is serious.",
            "notice",
            "warning",
            "serious",
            "critical"),
    HEARTBEAT("Heartbeat", ValueForm.LINE, "A URL that the agent asks for each minute, or secret:NAME.");

    private final Description description;

    NotifySetting(String label, ValueForm form, String help, String... choices) {
        description = new Description("Alerts", label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = Setting.super.normal(typed.strip(), now);
        return value.isEmpty() || this == SEVERITY
                ? value
                : this == MAIL ? String.join(",", Mail.addresses(value)) : new Webhook(value).address();
    }
}
