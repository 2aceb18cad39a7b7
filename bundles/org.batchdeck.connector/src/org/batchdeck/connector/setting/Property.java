package org.batchdeck.connector.setting;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A setting as one scheduler has it: its own, or a common one with its own help, choices or rounding.
 *
 * @param name in the style of a constant, such as {@code GRACE_TIME}
 * @param usual what it is while not set; empty if that is nothing
 * @param grain the scheduler rounds a size or a duration up to a multiple of this
 * @param range of a number, a size or a duration, besides what its form allows; null for none
 */
public record Property(
        String name,
        Description description,
        String usual,
        long grain,
        @Nullable Range range) implements Setting {
    /** Both ends are allowed. */
    public record Range(long least, long most) {}

    public Property(String name, Description description, String usual, long grain) {
        this(name, description, usual, grain, null);
    }

    public static Property of(
            String name, String section, String label, ValueForm form, String help, String... choices) {
        return new Property(name, new Description(section, label, form, help, List.of(choices)), "", 1);
    }

    public static Property like(Setting common) {
        return new Property(common.name(), common.description(), "", 1);
    }

    public Property helping(String help) {
        return described(description.form(), help, description.choices());
    }

    public Property taking(ValueForm form, String... choices) {
        return described(form, description.help(), List.of(choices));
    }

    public Property usually(String value) {
        return new Property(name, description, value, grain, range);
    }

    public Property roundedUpTo(long multiple) {
        return new Property(name, description, usual, multiple, range);
    }

    public Property within(long least, long most) {
        return new Property(name, description, usual, grain, new Range(least, most));
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = Setting.super.normal(typed, now);
        if (range != null && !value.isEmpty()) {
            double number = Double.parseDouble(value);
            if (number < range.least || number > range.most) {
                throw refusal(Words.quote(typed.strip()) + " is not from " + bound(range.least) + " to "
                        + bound(range.most) + ".");
            }
        }
        return value;
    }

    private String bound(long value) {
        return description.form().typed(Long.toString(value), ZoneOffset.UTC);
    }

    @Override
    public boolean same(String one, String other) {
        return Setting.super.same(held(one), held(other));
    }

    private String held(String value) {
        return value.isEmpty()
                ? usual
                : grain == 1 ? value : Long.toString(Math.ceilDiv(Long.parseLong(value), grain) * grain);
    }

    private Property described(ValueForm form, String help, List<String> choices) {
        return new Property(
                name,
                new Description(description.section(), description.label(), form, help, choices),
                usual,
                grain,
                range);
    }
}
