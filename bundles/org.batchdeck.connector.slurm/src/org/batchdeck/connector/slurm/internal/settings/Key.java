package org.batchdeck.connector.slurm.internal.settings;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * A setting as Slurm names and writes it.
 *
 * @param word in scontrol and slurm.conf. With a dot, an option in a list, such as {@code SchedulerParameters.bf_interval}.
 * @param blank what Slurm takes for "not set"
 * @param most the largest number that Slurm holds
 */
record Key(Property property, String word, Notation notation, String blank, long most, Route route) implements Setting {
    /** How a new value reaches the controller. */
    enum Route {
        LIVE,
        RECONFIGURE,
        RESTART
    }

    static Key of(Property property, String word, Notation notation, String blank) {
        return new Key(property, word, notation, blank, Long.MAX_VALUE, Route.LIVE);
    }

    Key upTo(long limit) {
        return new Key(property, word, notation, blank, limit, route);
    }

    Key by(Route other) {
        return new Key(property, word, notation, blank, most, other);
    }

    /** Those of the keys that an edit touches. */
    static List<Key> touched(List<Key> keys, EditAction edit) {
        return keys.stream().filter(key -> edit.value(key).isPresent()).toList();
    }

    /** @param fields by Slurm's names */
    static Map<String, String> values(List<Key> keys, Map<String, String> fields) {
        Map<String, String> values = new HashMap<>();
        for (Key key : keys) {
            String value = key.read(fields.getOrDefault(key.field(), ""));
            if (!value.isEmpty()) {
                values.put(key.id(), value);
            }
        }
        return Map.copyOf(values);
    }

    @Override
    public String name() {
        return property.name();
    }

    @Override
    public Description description() {
        return property.description();
    }

    @Override
    public boolean same(String one, String other) {
        return property.same(one, other);
    }

    @Override
    public String normal(String typed, ZonedDateTime now) {
        String value = property.normal(typed, now);
        if (notation == Notation.SHARING && !value.matches("(?i)|no|exclusive|(yes|force)(:[1-9]\\d{0,3})?")) {
            throw refusal(Words.quote(value) + " is not no, exclusive, yes:JOBS or force:JOBS.");
        }
        if (notation == Notation.ACCESS && Words.items(value).stream().anyMatch("ALL"::equalsIgnoreCase)) {
            throw refusal("Leave it empty to allow all.");
        }
        return notation == Notation.SHARING || notation == Notation.LOG_FLAGS ? notation.read(value) : value;
    }

    /** The name of the whole field, if this is an option in one. */
    String field() {
        return word.split("\\.", 2)[0];
    }

    /** @param text the whole field's */
    String read(String text) {
        String own = word.equals(field())
                ? text
                : Words.items(text).stream()
                        .filter(this::isOwn)
                        .map(option -> option.substring(option.indexOf('=') + 1))
                        .findFirst()
                        .orElse("");
        String value = notation.read(own);
        return value.isEmpty() ? property.usual() : value;
    }

    /** @throws Fault when Slurm cannot hold it */
    String write(String value) {
        if (most != Long.MAX_VALUE && !value.isEmpty() && Long.parseLong(value) > most) {
            throw refusal(
                    "Slurm takes at most " + description().form().typed(Long.toString(most), ZoneOffset.UTC) + ".");
        }
        String held = value.isEmpty() ? property.usual() : value;
        return held.isEmpty() ? blank : notation.write(held);
    }

    /** As scontrol takes it. */
    String argument(String value) {
        return word + "=" + write(value);
    }

    /** The whole field with this value in it, and its other options as they were. */
    String within(String text, String value) {
        if (word.equals(field())) {
            return write(value);
        }
        List<String> options = new ArrayList<>(Words.items(text));
        int at = IntStream.range(0, options.size())
                .filter(index -> isOwn(options.get(index)))
                .findFirst()
                .orElse(options.size());
        options.removeIf(this::isOwn);
        if (!same(value, "")) {
            options.add(at, option() + "=" + write(value));
        }
        return String.join(",", options);
    }

    private String option() {
        return word.substring(word.indexOf('.') + 1);
    }

    /** A bare number is the older way to write the interval for tasks. */
    private boolean isOwn(String option) {
        return option.toLowerCase(Locale.ROOT).startsWith(option() + "=")
                || (option().equals("task") && option.matches("\\d+"));
    }
}
