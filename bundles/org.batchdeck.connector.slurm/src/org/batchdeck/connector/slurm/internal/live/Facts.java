package org.batchdeck.connector.slurm.internal.live;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.jspecify.annotations.Nullable;

/** One record of {@code scontrol show}: lines of {@code Key=value}, in which nothing is escaped. */
final class Facts {
    private static final Pattern KEY = Pattern.compile("(?:^| )([A-Z][A-Za-z0-9_:/]*)=");

    private Facts() {}

    /**
     * @param prose the keys whose value takes the rest of its line
     * @param known values of such keys that were read safely elsewhere, so that their line breaks forge nothing
     */
    static Map<String, String> parse(String record, Set<String> prose, Map<String, String> known) {
        Map<String, String> facts = new LinkedHashMap<>();
        Matcher key = KEY.matcher(record);
        int at = 0;
        while (key.region(at, record.length()).find()) {
            String name = key.group(1);
            int from = key.end();
            String exact = known.get(name);
            at = record.indexOf('\n', exact != null && record.startsWith(exact, from) ? from + exact.length() : from);
            at = at < 0 ? record.length() : at;
            if (!prose.contains(name)
                    && key.useAnchoringBounds(false).region(from, at).find()) {
                at = key.start();
            }
            String value = prose.contains(name)
                    ? record.substring(from, at)
                    : record.substring(from, at).strip();
            keep(facts, name, value);
        }
        return facts;
    }

    /** For a record with no free text. It needs no pattern, which would take seconds over a large cluster's nodes. */
    static Map<String, String> plain(String record) {
        Map<String, String> facts = new HashMap<>();
        String name = "";
        int from = 0;
        for (int equals = record.indexOf('='); equals >= 0; equals = record.indexOf('=', equals + 1)) {
            int word = record.lastIndexOf(' ', equals) + 1;
            if (word >= from && Character.isUpperCase(record.charAt(word))) {
                keep(facts, name, record.substring(from, word).strip());
                name = record.substring(word, equals);
                from = equals + 1;
            }
        }
        keep(facts, name, record.substring(from).strip());
        return facts;
    }

    private static void keep(Map<String, String> facts, String name, String value) {
        if (!value.isEmpty() && !value.equals("(null)")) {
            facts.putIfAbsent(name, value);
        }
    }

    /** Null unless it is an epoch time. */
    static @Nullable Instant time(@Nullable String text) {
        long seconds = text == null ? -1 : Numbers.digits(text, 0, text.length());
        return seconds <= 0 ? null : Instant.ofEpochSecond(seconds);
    }

    /** A time as Slurm's commands take it in any time zone. */
    static String spelled(Instant time) {
        return "uts" + time.getEpochSecond();
    }

    /** Null also for a value that makes no sense, which must not hide the whole list. */
    static <T> @Nullable T parsed(@Nullable String text, Function<String, @Nullable T> parser) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (BadValue e) {
            return null;
        }
    }

    /** Null unless it is a number as C prints them. */
    static @Nullable Double decimal(String text) {
        try {
            return text.isEmpty() ? null : Double.valueOf(text.equals("inf") ? "Infinity" : text);
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
