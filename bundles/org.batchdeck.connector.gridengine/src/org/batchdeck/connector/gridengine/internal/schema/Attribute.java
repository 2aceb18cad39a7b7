package org.batchdeck.connector.gridengine.internal.schema;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.gridengine.internal.notation.Amounts;
import org.batchdeck.connector.gridengine.internal.notation.Scoped;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A setting that is one line of a qconf object.
 *
 * @param key the line's first word
 * @param unset what the line says while the setting is empty
 */
public record Attribute(Setting setting, String key, String unset) {
    static final String NONE = "NONE";
    static final String UNLIMITED = "INFINITY";

    /** One of Grid Engine's own, which is called by its key. */
    static Attribute own(
            String key, String unset, String section, String label, ValueForm form, String help, String... choices) {
        return common(Property.of(key.toUpperCase(Locale.ROOT), section, label, form, help, choices), key, unset);
    }

    static Attribute common(Property property, String key, String unset) {
        return new Attribute(property.usually(read(property.description().form(), unset)), key, unset);
    }

    static Attribute shaped(
            String key, String unset, String section, String label, String help, String pattern, String what) {
        return new Attribute(
                new Shaped((Property) own(key, unset, section, label, ValueForm.LINE, help).setting, pattern, what),
                key,
                unset);
    }

    /** The same line on another page. */
    Attribute in(String section) {
        Setting.Description it = setting.description();
        return own(
                key,
                unset,
                section,
                it.label(),
                it.form(),
                it.help(),
                it.choices().toArray(String[]::new));
    }

    static Attribute pairs(String key, String section, String label, String help) {
        return new Attribute(
                new Pairs(
                        key.toUpperCase(Locale.ROOT),
                        new Setting.Description(section, label, ValueForm.LINE, help, List.of())),
                key,
                NONE);
    }

    /** Who may use a host or a queue. */
    static List<Attribute> access(Property projects, Property deniedProjects) {
        return Stream.concat(
                        userLists().stream(),
                        Stream.of(common(projects, "projects", NONE), common(deniedProjects, "xprojects", NONE)))
                .toList();
    }

    static List<Attribute> userLists() {
        return List.of(
                own(
                        "user_lists",
                        NONE,
                        "Access",
                        "Access lists",
                        ValueForm.NAMES,
                        "Only members of these may use it. Empty is everyone."),
                own(
                        "xuser_lists",
                        NONE,
                        "Access",
                        "Denied access lists",
                        ValueForm.NAMES,
                        "Members of these may not use it."));
    }

    /** An object's settings, by their ids. A queue's overrides for some hosts are no part of them. */
    public static Map<String, String> settings(List<Attribute> attributes, Map<String, String> object) {
        Map<String, String> settings = new HashMap<>();
        for (Attribute one : attributes) {
            if (object.get(one.key) instanceof String text) {
                settings.put(
                        one.setting.id(),
                        read(
                                one.setting.description().form(),
                                Scoped.parse(text).usual()));
            }
        }
        settings.values().removeIf(String::isEmpty);
        return settings;
    }

    /** The lines that an edit sets, by their keys. */
    public static Map<String, String> lines(List<Attribute> attributes, EditAction edit) {
        Map<String, String> lines = new LinkedHashMap<>();
        attributes.forEach(one -> edit.value(one.setting).ifPresent(value -> lines.put(one.key, one.written(value))));
        return lines;
    }

    /** A value in a setting's form; empty for none, or no limit. */
    static String read(ValueForm form, String text) {
        if (text.equalsIgnoreCase(NONE) || text.equalsIgnoreCase(UNLIMITED)) {
            return "";
        }
        return switch (form) {
            case NAMES -> String.join(",", Stanzas.items(text));
            case CHOICES -> String.join(",", Stanzas.items(text.toLowerCase(Locale.ROOT)));
            case FLAG -> text.matches("(?i)true|1") ? ValueForm.YES : "";
            case DURATION -> positive(Amounts.seconds(text));
            case SIZE -> positive(Amounts.whole(text));
            case WHOLE, COUNT, INTEGER -> Objects.toString(Amounts.whole(text), "");
            case DECIMAL ->
                Amounts.number(text) instanceof Double number
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : "";
            default -> text;
        };
    }

    /** @throws Fault as bad input, for a value that qconf would read as something else */
    public String written(String value) {
        if (value.isEmpty()) {
            return unset;
        }
        if (!takes(value)) {
            throw setting.refusal(Words.quote(value) + " would not come back unchanged from qconf.");
        }
        return switch (setting.description().form()) {
            case FLAG -> value.equals(ValueForm.YES) ? "TRUE" : "FALSE";
            case CHOICES -> value.toUpperCase(Locale.ROOT);
            case DURATION -> clock(Long.parseLong(value));
            case SIZE -> size(Long.parseLong(value));
            default -> value;
        };
    }

    /** Whether qconf would give the value back unchanged. */
    public boolean takes(String value) {
        return (setting instanceof Shaped shaped && value.matches(shaped.pattern()))
                || !value.matches("(?i)none|-\\D.*|.*[\\\\\\[\\]\"'#].*|\\s.*|.*\\s|.*\\s\\s.*");
    }

    /** In the largest of Grid Engine's binary units that loses nothing. */
    public static String size(long bytes) {
        int power = Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + List.of("", "K", "M", "G").get(power);
    }

    private static String clock(long seconds) {
        return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    private static String positive(@Nullable Long amount) {
        return amount == null || amount == 0 ? "" : amount.toString();
    }

    /** @throws Fault as bad input, for a number that Grid Engine would round or refuse */
    public static String within(Setting setting, String value) {
        if (setting.description().form() == ValueForm.WHOLE
                && !value.isEmpty()
                && Long.parseLong(value) > Integer.MAX_VALUE) {
            throw setting.refusal("Grid Engine takes at most " + Integer.MAX_VALUE + ".");
        }
        if (setting.description().form() == ValueForm.DECIMAL && value.matches(".*\\.\\d{7,}")) {
            throw setting.refusal("Grid Engine keeps six decimal places.");
        }
        return value;
    }
}
