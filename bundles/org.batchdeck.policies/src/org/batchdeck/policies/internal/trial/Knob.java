package org.batchdeck.policies.internal.trial;

import java.time.ZoneId;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.trial.TrialSetting;

/**
 * One of a trial's keys.
 *
 * @param was what holds without the edit, in its normal form; empty if that is nothing
 * @param own whether it is the scheduler's, so that an edit of it can be applied
 */
public record Knob(String key, Setting setting, String was, boolean own) {
    /** {@code KIND/NAME} for a setting of one of the scheduler's own things; else empty. */
    public String thing() {
        return key.substring(0, Math.max(0, key.lastIndexOf('/')));
    }

    public String label() {
        String section = setting.description().section();
        String label = setting.description().label();
        return !thing().isEmpty()
                ? label + " of " + thing().split("/", 2)[1]
                : setting instanceof TrialSetting || label.startsWith(section)
                        ? label
                        : section.replace(": ", ", ") + ": " + label;
    }

    /** What holds without the edit, as someone would type it. */
    public String before(ZoneId zone) {
        return was.isEmpty() ? "" : setting.description().form().typed(was, zone);
    }

    /** As {@link #before}, for people. */
    public String current(ZoneId zone) {
        return was.isEmpty() ? "none" : before(zone);
    }

    /** What was typed for it, for people. */
    public String edited(String typed) {
        return typed.isEmpty() ? "usual" : Words.oneLine(typed);
    }

    /** Whether it holds for both sides of a comparison, as the load does. */
    public boolean isShared() {
        return setting instanceof TrialSetting it && !it.isChange();
    }

    /** A list or range for a sweep to start from; empty if there is no telling. */
    public String suggestion(ZoneId zone) {
        ValueForm form = setting.description().form();
        if (setting == TrialSetting.LOAD) {
            return "0.8..1.2";
        }
        return switch (form) {
            case FLAG -> ValueForm.NO + "," + ValueForm.YES;
            case CHOICE -> String.join(",", setting.description().choices());
            case COUNT, WHOLE, INTEGER, DURATION ->
                was.matches("[1-9]\\d{0,8}")
                        ? LongStream.of(
                                        Math.ceilDiv(Long.parseLong(was), 2),
                                        Long.parseLong(was),
                                        2 * Long.parseLong(was),
                                        4 * Long.parseLong(was))
                                .distinct()
                                .mapToObj(value -> form.typed(Long.toString(value), zone))
                                .collect(Collectors.joining(","))
                        : "";
            default -> "";
        };
    }
}
