package org.batchdeck.connector.slurm.internal.settings;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A setting as Slurm names and writes it.
 *
 * @param word in scontrol and slurm.conf
 * @param option its part of that, where it is a list
 * @param blank what Slurm takes for "not set"
 * @param absent what Slurm assumes where the word is missing, if that is not the same as "not set"
 */
record Key(
        Property property,
        String word,
        @Nullable Option option,
        Notation notation,
        String blank,
        String absent,
        Route route)
        implements Setting {
    /** The most that a setting of 16 bits holds. */
    static final long SHORT = 65_533;

    /** How a new value reaches the controller. */
    enum Route {
        LIVE,
        RECONFIGURE,
        RESTART,
        /** It has the value already, and only the file has another. */
        FILE
    }

    /** @param word with a dot, an option in a list, such as {@code SchedulerParameters.bf_interval} */
    static Key of(Property property, String word, Notation notation, String blank) {
        String[] parts = word.split("\\.", 2);
        return new Key(
                property,
                parts[0],
                parts.length == 1 ? null : new Option.Named(parts[1]),
                notation,
                blank,
                "",
                Route.LIVE);
    }

    static Key of(Property property, String list, Option option) {
        return new Key(property, list, option, Notation.TEXT, "", "", Route.RECONFIGURE);
    }

    Key upTo(long most) {
        return between(
                Set.of(ValueForm.COUNT, ValueForm.DURATION)
                                .contains(description().form())
                        ? 1
                        : 0,
                most);
    }

    Key between(long least, long most) {
        return as(property.within(least, most));
    }

    Key by(Route other) {
        return new Key(property, word, option, notation, blank, absent, other);
    }

    Key assuming(String text) {
        return new Key(property, word, option, notation, blank, text, route);
    }

    Key as(Property other) {
        return new Key(other, word, option, notation, blank, absent, route);
    }

    /** Those of the keys that an edit touches. */
    static List<Key> touched(List<Key> keys, EditAction edit) {
        return keys.stream().filter(key -> edit.value(key).isPresent()).toList();
    }

    /** @param fields by Slurm's names */
    static Map<String, String> values(List<Key> keys, Map<String, String> fields) {
        Map<String, String> values = new HashMap<>();
        for (Key key : keys) {
            String value = key.read(fields.getOrDefault(key.word(), ""));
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
    public String usual() {
        return property.usual();
    }

    @Override
    public boolean needsRestart() {
        return route == Route.RESTART;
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
        if (notation == Notation.OVERRUN) {
            return overrun(value.strip(), now);
        }
        if (option instanceof Option.Rest) {
            return rest(value);
        }

        return notation == Notation.SHARING || notation == Notation.LOG_FLAGS ? notation.read(value) : value;
    }

    /** @param text the whole word's */
    String read(String text) {
        String whole = text.isEmpty() ? absent : text;
        String value = notation.read(
                option == null
                        ? whole
                        : option.text(
                                Words.items(whole).stream().filter(option::owns).toList()));
        return value.isEmpty() ? property.usual() : value;
    }

    /** Whether an item of its list is its own, in a form that it can read. */
    boolean shows(String item) {
        return option != null
                && option.owns(item)
                && (item.endsWith("=0")
                        || !notation.read(option.text(List.of(item))).isEmpty());
    }

    String write(String value) {
        String held = value.isEmpty() ? property.usual() : value;
        return held.isEmpty() ? blank : notation.write(held);
    }

    String typed(long number) {
        return description().form().typed(Long.toString(number), ZoneOffset.UTC);
    }

    /** As scontrol takes it. */
    String argument(String value) {
        return word + "=" + write(value);
    }

    /** The word's whole text with this value in it, and its other options as they were. Empty where it can be left out. */
    String within(String text, String value) {
        if (option == null) {
            return same(value, read("")) ? "" : write(value);
        }
        List<String> items = new ArrayList<>(Words.items(text.isEmpty() ? absent : text));
        int at = IntStream.range(0, items.size())
                .filter(index -> option.owns(items.get(index)))
                .findFirst()
                .orElse(items.size());
        items.removeIf(option::owns);
        if (!same(value, "")) {
            items.addAll(at, option.items(write(value)));
        }
        return String.join(",", items);
    }

    private String overrun(String text, ZonedDateTime now) {
        if (text.isEmpty() || text.equalsIgnoreCase(Notation.UNLIMITED)) {
            return text.toLowerCase(Locale.ROOT);
        }
        long minutes =
                Math.ceilDiv(Long.parseLong(property.taking(ValueForm.DURATION).normal(text, now)), 60);
        if (minutes > SHORT) {
            throw refusal("Slurm takes at most " + Durations.exactly(SHORT * 60) + ", or unlimited.");
        }
        return Durations.exactly(minutes * 60);
    }

    private String rest(String text) {
        List<String> items = Words.items(text);
        for (String item : items) {
            if (!item.matches("[\\w/:.@+-]+(=[\\w/:.@+-]+)?")) {
                throw refusal(Words.quote(item) + " is neither a name nor name=value.");
            }
            if (option != null && !option.owns(item)) {
                throw refusal(Words.quote(item) + " has a setting of its own.");
            }
        }
        return String.join(",", items);
    }

    /** Slurm's name for it. */
    String title() {
        return switch (option) {
            case Option.Named named -> word + " " + named.name();
            case Option.Spelled spelled
            when spelled.choices().size() == 1 ->
                word + " " + spelled.items(ValueForm.YES).getFirst();
            case null, default -> word;
        };
    }
}
