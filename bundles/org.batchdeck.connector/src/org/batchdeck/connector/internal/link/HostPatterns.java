package org.batchdeck.connector.internal.link;

import java.util.List;
import java.util.regex.Pattern;

/** OpenSSH's lists of names, with {@code *}, {@code ?} and a leading {@code !}. */
final class HostPatterns {
    private HostPatterns() {}

    static boolean match(List<String> patterns, String name) {
        return patterns.stream().anyMatch(pattern -> matches(pattern, name))
                && patterns.stream()
                        .noneMatch(pattern -> pattern.startsWith("!") && matches(pattern.substring(1), name));
    }

    private static boolean matches(String pattern, String name) {
        String expression = Pattern.quote(pattern).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE)
                .matcher(name)
                .matches();
    }
}
