package org.batchdeck.workload.internal.reservation;

import java.time.DayOfWeek;
import java.util.List;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;

/** What Batchdeck itself keeps of a reservation, since not every scheduler has a place for it. */
public enum KeptSetting implements Setting {
    REPEAT(
            "General",
            "Repeat",
            ValueForm.CHOICE,
            "It comes back at the same local time.",
            "once",
            "daily",
            "weekdays",
            "weekends",
            "weekly"),
    DAYS(
            "General",
            "Days",
            ValueForm.CHOICES,
            "Only on these days; by default on all.",
            "mon",
            "tue",
            "wed",
            "thu",
            "fri",
            "sat",
            "sun"),
    LOOK_AHEAD(
            "General",
            "Look-ahead",
            ValueForm.DURATION,
            "How far ahead occurrences are listed, or booked; by default 4w."),
    OWNER("Purpose", "Owner", ValueForm.LINE, "Whom to ask about it."),
    CATEGORY(
            "Purpose",
            "Category",
            ValueForm.CHOICE,
            "Maintenance also sets the scheduler's flag, if it has one.",
            "maintenance",
            "hardware-failure",
            "software-failure",
            "network-failure",
            "project",
            "course",
            "benchmark",
            "deadline",
            "other"),
    COMMENT("Purpose", "Comment", ValueForm.TEXT, "Any text.");

    public static final String ONCE = "once";
    static final String MAINTENANCE = "maintenance";

    private final Description description;

    KeptSetting(String section, String label, ValueForm form, String help, String... choices) {
        description = new Description(section, label, form, help, List.of(choices));
    }

    @Override
    public Description description() {
        return description;
    }

    /** Whether it says what a reservation is for, rather than how it recurs. */
    public boolean isNote() {
        return compareTo(OWNER) >= 0;
    }

    static String word(DayOfWeek day) {
        return DAYS.description.choices().get(day.ordinal());
    }
}
