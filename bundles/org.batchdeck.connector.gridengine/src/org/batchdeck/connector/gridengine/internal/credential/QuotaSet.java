package org.batchdeck.connector.gridengine.internal.credential;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;

/** A resource quota set. Of its rules, the first that matches a job counts. */
public record QuotaSet(String description, boolean enabled, List<Rule> rules) {
    /** The sets in the answer of {@code qconf -srqs}, by name, each with its rules as the lines of one value. */
    public static Map<String, Map<String, String>> parse(String answer) {
        Map<String, Map<String, String>> sets = new LinkedHashMap<>();
        Map<String, String> set = new HashMap<>();
        for (String line : Stanzas.unwrapped(answer).lines().map(String::strip).toList()) {
            int space = line.indexOf(' ');
            if (line.equals("}")) {
                sets.put(set.getOrDefault("name", ""), of(set).object());
                set.clear();
            } else if (space > 0) {
                set.merge(
                        line.substring(0, space), line.substring(space).strip(), (first, next) -> first + "\n" + next);
            }
        }
        return sets;
    }

    static QuotaSet of(Map<String, String> object) {
        String text = object.getOrDefault("description", Directory.NONE);
        return new QuotaSet(
                text.equals(Directory.NONE)
                        ? ""
                        : text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                                ? text.substring(1, text.length() - 1)
                                : text,
                object.getOrDefault("enabled", "").equalsIgnoreCase("true"),
                rules(object.getOrDefault("limit", "")));
    }

    static List<Rule> rules(String lines) {
        return lines.lines().map(Rule::parse).toList();
    }

    static String text(List<Rule> rules) {
        return rules.stream().map(Rule::text).collect(Collectors.joining("\n"));
    }

    Map<String, String> object() {
        return Map.of(
                "description",
                description.isEmpty() ? Directory.NONE : "\"" + description + "\"",
                "enabled",
                enabled ? "TRUE" : "FALSE",
                "limit",
                text(rules));
    }
}
