package org.batchdeck.organization.internal.charge;

import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What a rate says. One that names no QoS, queue or node type holds for all. */
public enum RateSetting implements Setting {
    FROM("Rate", "From", ValueForm.LINE, "The first day on which it holds, such as 2026-03-01."),
    UNTIL("Rate", "Until", ValueForm.LINE, "The first day on which it no longer holds. Empty has no end."),
    QOS("Rate", "QoS", ValueForm.NAME, "Only for jobs of this QoS."),
    QUEUE("Rate", "Queue", ValueForm.NAME, "Only for jobs in this queue."),
    NODE_TYPE("Rate", "Node type", ValueForm.NAME, "Only on nodes of this type."),
    CORE_HOUR("Rate", "Core-hour", ValueForm.DECIMAL, "The price of a core for an hour."),
    GPU_HOUR("Rate", "GPU-hour", ValueForm.DECIMAL, "The price of a GPU for an hour."),
    MEMORY_GIB_HOUR("Rate", "GiB-hour", ValueForm.DECIMAL, "The price of a GiB of memory for an hour."),
    WALL_HOUR(
            "Other bases",
            "Wall hour",
            ValueForm.DECIMAL,
            "The price of a job for an hour, when charging by wall time."),
    PE_HOUR(
            "Other bases",
            "PE-hour",
            ValueForm.DECIMAL,
            "The price of a processor equivalent for an hour, when charging by those."),
    BILLING_HOUR(
            "Other bases",
            "Billing-hour",
            ValueForm.DECIMAL,
            "The price of a billing unit for an hour, when charging by those.");
    private final Description description;

    RateSetting(String section, String label, ValueForm form, String help, String... choices) {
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
