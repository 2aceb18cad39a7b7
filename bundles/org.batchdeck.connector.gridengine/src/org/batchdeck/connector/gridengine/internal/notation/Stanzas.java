package org.batchdeck.connector.gridengine.internal.notation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What qconf shows: a setting on each line, with long lines wrapped by a backslash. */
public final class Stanzas {
    private static final Pattern SPACE = Pattern.compile("\\s+");
    private static final Pattern BETWEEN = Pattern.compile("[,\\s]+");

    private Stanzas() {}

    /** The objects in an answer. A setting that comes a second time starts the next one. */
    public static List<Map<String, String>> parse(String answer) {
        List<Map<String, String>> objects = new ArrayList<>();
        for (String line : unwrapped(answer).lines().toList()) {
            String[] sides = SPACE.split(line.strip(), 2);
            if (sides.length == 2 && !sides[0].startsWith("#")) {
                if (objects.isEmpty() || objects.getLast().containsKey(sides[0])) {
                    objects.add(new HashMap<>());
                }
                objects.getLast().put(sides[0], sides[1]);
            }
        }
        return objects;
    }

    /** The entries of a list, which commas or spaces separate. */
    public static List<String> items(@Nullable String list) {
        return list == null || list.equalsIgnoreCase("NONE") ? List.of() : List.of(BETWEEN.split(list));
    }

    /** A queue's own value, then those for some of its hosts, from {@code 1:0:0,[n1=2:0:0]}. */
    public static List<String> variants(String setting) {
        return Stream.of(setting.split("\\s*,\\s*\\[[^=]*="))
                .map(value -> value.replace("]", "").strip())
                .toList();
    }

    /** The entries of a list such as {@code gpu=2,ssd=true}, in order. */
    public static Map<String, String> pairs(@Nullable String list) {
        Map<String, String> pairs = new LinkedHashMap<>();
        items(list).stream()
                .map(item -> item.split("=", 2))
                .forEach(sides -> pairs.put(sides[0], sides.length == 2 ? sides[1] : ""));
        return pairs;
    }

    /** The reverse of {@link #pairs}; empty for none. */
    public static String joined(Map<String, String> pairs, String between) {
        return pairs.entrySet().stream()
                .map(pair -> pair.getKey() + (pair.getValue().isEmpty() ? "" : "=" + pair.getValue()))
                .collect(Collectors.joining(between));
    }

    public static String unwrapped(String answer) {
        return answer.replaceAll("\\\\\\R\\s*", "");
    }
}
