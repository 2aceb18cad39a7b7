package org.batchdeck.connector.gridengine.internal.notation;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * A queue's attribute, such as {@code 4,[@big=16],[n1=2]}.
 *
 * @param overrides by host or host group
 */
public record Scoped(String usual, Map<String, String> overrides) {
    private static final Pattern OVERRIDE = Pattern.compile(",\\s*\\[([^=\\]]+)=([^\\]]*)]");

    public static Scoped parse(String attribute) {
        Map<String, String> overrides = new LinkedHashMap<>();
        OVERRIDE.matcher(attribute)
                .results()
                .forEach(one -> overrides.put(one.group(1), one.group(2).strip()));
        return new Scoped(OVERRIDE.matcher(attribute).replaceAll("").strip(), overrides);
    }

    /** What holds on a host that has no override of its own. */
    public String inherited(Predicate<String> isInGroup) {
        return overrides.entrySet().stream()
                .filter(one -> one.getKey().startsWith("@") && isInGroup.test(one.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(usual);
    }
}
