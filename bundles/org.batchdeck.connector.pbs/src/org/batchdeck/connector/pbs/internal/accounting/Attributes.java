package org.batchdeck.connector.pbs.internal.accounting;

import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} pairs of a record. */
final class Attributes {
    private static final String UNITS = "kmgtp";
    private static final int WORD = 8;

    private final Map<String, String> values = HashMap.newHashMap(48);

    /** PBS Pro quotes a value that holds spaces. Torque does not, so a word with no {@code =} is more of the value. */
    Attributes(String line, int from) {
        for (int at = from, equals; (equals = line.indexOf('=', at)) >= 0; ) {
            String key = line.substring(Math.max(at, line.lastIndexOf(' ', equals) + 1), equals);
            char first = equals + 1 < line.length() ? line.charAt(equals + 1) : ' ';
            int close = first == '"' || first == '\'' ? line.indexOf(first, equals + 2) : -1;
            if (close >= 0 && (close + 1 == line.length() || line.charAt(close + 1) == ' ')) {
                values.putIfAbsent(key, line.substring(equals + 2, close));
                at = close + 1;
            } else {
                int space = line.indexOf(' ', equals);
                int next = space < 0 ? -1 : line.indexOf('=', space);
                at = next < 0 ? line.length() : line.lastIndexOf(' ', next);
                values.putIfAbsent(key, line.substring(equals + 1, at).trim());
            }
        }
    }

    @Nullable
    String text(String key) {
        String value = values.get(key);
        return value == null || value.isEmpty() ? null : value;
    }

    boolean has(String key) {
        return text(key) != null;
    }

    @Nullable
    Long whole(String key) {
        String text = text(key);
        return text == null ? null : Long.valueOf(whole(key, text));
    }

    @Nullable
    Integer count(String key) {
        Long number = whole(key);
        return number == null ? null : Integer.valueOf(Numbers.count(key, number));
    }

    @Nullable
    Instant time(String key) {
        Long seconds = whole(key);
        return seconds == null ? null : Numbers.time(key, seconds);
    }

    /** From {@code [[HH:]MM:]SS}. Null for 0, which is no limit or no measurement. */
    @Nullable
    Long seconds(String key) {
        String text = text(key);
        double seconds = 0;
        for (int from = 0, to; text != null && from <= text.length(); from = to + 1) {
            int colon = text.indexOf(':', from);
            to = colon < 0 ? text.length() : colon;
            seconds = seconds * 60 + Numbers.decimal(text, from, to);
            if (Double.isNaN(seconds)) {
                throw BadValue.not("a duration, such as 01:30:00", text).in(key);
            }
        }
        return seconds > 0 ? Long.valueOf(Math.round(seconds)) : null;
    }

    /** Null for 0, as with {@link #seconds}. */
    @Nullable
    Long bytes(String key) {
        String text = text(key);
        long bytes = text == null ? 0 : bytes(key, text);
        return bytes > 0 ? Long.valueOf(bytes) : null;
    }

    static long whole(String key, String text) {
        return Numbers.whole(key, text, 0, text.length());
    }

    /** From {@code 512}, {@code 4gb} or {@code 2kw}. */
    static long bytes(String key, String size) {
        String text = size.toLowerCase(Locale.ROOT);
        int end = text.length() - (text.endsWith("b") || text.endsWith("w") ? 1 : 0);
        int power = end == 0 ? 0 : UNITS.indexOf(text.charAt(end - 1)) + 1;
        double amount = Numbers.decimal(text, 0, power == 0 ? end : end - 1);
        if (Double.isNaN(amount)) {
            throw BadValue.not("a size, such as 4gb", size).in(key);
        }
        return Math.round(Math.scalb(amount, 10 * power) * (text.endsWith("w") ? WORD : 1));
    }
}
