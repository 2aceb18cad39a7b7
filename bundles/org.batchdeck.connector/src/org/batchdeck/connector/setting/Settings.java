package org.batchdeck.connector.setting;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/**
 * Values of some settings, each in its {@link ValueForm}, in the order of their constants. An empty value asks for a
 * setting to be removed, and reads as absent.
 *
 * @param <K> the settings' enum
 */
public record Settings<K extends Enum<K> & Setting>(Map<K, String> values) {
    public Settings {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** @throws Fault naming the first setting whose value is wrong */
    public static <K extends Enum<K> & Setting> Settings<K> typed(Map<K, String> typed, ZonedDateTime now) {
        Map<K, String> values = new TreeMap<>(typed);
        values.replaceAll((setting, text) -> setting.normal(text, now));
        return new Settings<>(values);
    }

    public boolean has(K setting) {
        return text(setting).isPresent();
    }

    public Optional<String> text(K setting) {
        return Optional.ofNullable(values.get(setting)).filter(value -> !value.isEmpty());
    }

    /** A count, bytes or seconds. */
    public Optional<Long> number(K setting) {
        return text(setting).map(Long::valueOf);
    }

    public Optional<Instant> time(K setting) {
        return text(setting).map(Instant::parse);
    }

    /** Names or choices. */
    public List<String> list(K setting) {
        return Words.items(text(setting).orElse(""));
    }

    public boolean is(K flag) {
        return ValueForm.YES.equals(values.get(flag));
    }

    public Settings<K> with(K setting, String normal) {
        Map<K, String> more = new HashMap<>(values);
        more.put(setting, normal);
        return new Settings<>(more);
    }

    /** With the other's values in place of its own. */
    public Settings<K> with(Settings<K> other) {
        Map<K, String> more = new HashMap<>(values);
        more.putAll(other.values);
        return new Settings<>(more);
    }

    public Settings<K> only(Predicate<K> wanted) {
        Map<K, String> some = new HashMap<>(values);
        some.keySet().removeIf(wanted.negate());
        return new Settings<>(some);
    }

    /** Those of its values that are not so in the other. */
    public Settings<K> differingFrom(Settings<K> other) {
        return only(setting ->
                !setting.same(text(setting).orElse(""), other.text(setting).orElse("")));
    }

    /** What a driver is asked about for each: the action's kind, then the setting's id. */
    public List<String> kinds(String action) {
        return values.keySet().stream().map(setting -> kind(action, setting)).toList();
    }

    /** Such as {@code job submit swap}. */
    public static String kind(String action, Setting setting) {
        return action + " " + setting.id();
    }
}
