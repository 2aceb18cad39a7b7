package org.batchdeck.diagnostics.internal.alert;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What is said of a silence. */
public enum SilenceSetting implements Setting {
    FOR("For", ValueForm.DURATION, "Such as 4h or 2d."),
    START("Start", ValueForm.TIME, "By default, now."),
    WINDOW(
            "Maintenance window",
            ValueForm.NAME,
            "Its times, in place of the two above. With no alert or rule named, its nodes too."),
    RULE("Rule", ValueForm.NAME, "Only the alerts of this rule."),
    HOSTS("Nodes", ValueForm.HOSTS, "Only the alerts of these nodes."),
    NOTE("Note", ValueForm.LINE, "Why, for the rest of the team.");

    private final Description description;

    SilenceSetting(String label, ValueForm form, String help) {
        description = new Description("", label, form, help, List.of());
    }

    @Override
    public Description description() {
        return description;
    }
}
