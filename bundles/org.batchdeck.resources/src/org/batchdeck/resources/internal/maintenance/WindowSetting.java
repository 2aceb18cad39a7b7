package org.batchdeck.resources.internal.maintenance;

import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What is asked when a maintenance window is planned. */
public enum WindowSetting implements Setting {
    HOSTS("Nodes", ValueForm.HOSTS, "Such as n[01-04]."),
    START("Start", ValueForm.TIME, "Such as 2027-03-10T08:00, tomorrow or +2h. By default now."),
    DURATION("Duration", ValueForm.DURATION, "Such as 4h."),
    PURPOSE("Purpose", ValueForm.LINE, "What the notice tells the users."),
    BATCH("Reboot at once", ValueForm.COUNT, "How many nodes. By default a quarter of them.");

    private final Description description;

    WindowSetting(String label, ValueForm form, String help) {
        description = new Description("", label, form, help, List.of());
    }

    @Override
    public Description description() {
        return description;
    }
}
