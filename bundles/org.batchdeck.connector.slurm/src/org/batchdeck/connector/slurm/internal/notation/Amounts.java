package org.batchdeck.connector.slurm.internal.notation;

import java.util.Locale;
import java.util.Set;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Counts, durations and memory. Each method gives null for Slurm's words for "no value", and throws {@link BadValue}
 * for anything else that it cannot read. They run several times for each line of a log, so they use no patterns.
 */
public final class Amounts {
    public static final long MIB = 1L << 20;

    private static final Set<String> ABSENT = Set.of(
            "unknown", "none", "n/a", "(null)", "invalid", "unlimited", "infinite", "not_set", "partition_limit");
    private static final String UNITS = "KMGTP";

    private Amounts() {}

    /** Whether the text is empty, or a word such as {@code Unknown} or {@code UNLIMITED}. */
    public static boolean absent(String text) {
        return text.isEmpty() || (!Numbers.isDigit(text.charAt(0)) && ABSENT.contains(text.toLowerCase(Locale.ROOT)));
    }

    public static @Nullable Long whole(String text) {
        if (absent(text)) {
            return null;
        }
        // "4.0" is a data frame's spelling of 4, but "4.000" may be four thousand.
        long number = Numbers.digits(text, 0, text.length() - (text.endsWith(".0") ? 2 : 0));
        if (number < 0) {
            throw BadValue.not("a whole number", text);
        }
        return number;
    }

    /** {@code 12}, or {@code 1.50K} for 1,536. */
    public static @Nullable Integer count(String text) {
        Long count = text.endsWith("K") ? bytes(text, 1) : whole(text);
        if (count != null && count > Integer.MAX_VALUE) {
            throw BadValue.not("a possible count", text);
        }
        return count == null ? null : Integer.valueOf(count.intValue());
    }

    /** Seconds in {@code [D-]HH:MM:SS} or {@code MM:SS[.mmm]}. */
    public static @Nullable Double seconds(String text) {
        if (absent(text)) {
            return null;
        }
        int dash = text.indexOf('-');
        int point = text.indexOf('.');
        int end = point < 0 ? text.length() : point;
        int first = text.indexOf(':');
        boolean hasHours = first == end - 6;
        if (end >= 4 && text.charAt(end - 3) == ':' && (hasHours || (first == end - 3 && dash < 0))) {
            long days = dash < 0 ? 0 : Numbers.digits(text, 0, dash);
            long hours = hasHours ? Numbers.digits(text, dash + 1, first) : 0;
            long minutes = Numbers.digits(text, hasHours ? first + 1 : 0, end - 3);
            long seconds = Numbers.digits(text, end - 2, end);
            double fraction = Numbers.fraction(text, end, text.length());
            if ((days | hours | minutes | seconds) >= 0
                    && Math.max(minutes, seconds) < 60
                    && Math.max(days, hours) < 1_000_000
                    && fraction >= 0) {
                return ((days * 24 + hours) * 60 + minutes) * 60 + seconds + fraction;
            }
        }
        throw BadValue.not("a duration, such as 1-02:30:00", text);
    }

    public static @Nullable Long wholeSeconds(String text) {
        Double seconds = seconds(text);
        return seconds == null ? null : Long.valueOf(seconds.longValue());
    }

    /**
     * Bytes in {@code 62.50G} or {@code 500}.
     *
     * @param plainUnit the bytes in a number that has no suffix
     */
    public static @Nullable Long bytes(String text, long plainUnit) {
        if (absent(text)) {
            return null;
        }
        int power = UNITS.indexOf(Character.toUpperCase(text.charAt(text.length() - 1))) + 1;
        int point = Numbers.endOfDigits(text, 0);
        long whole = Numbers.digits(text, 0, point);
        double fraction = Numbers.fraction(text, point, text.length() - (power == 0 ? 0 : 1));
        if (whole < 0 || fraction < 0) {
            throw BadValue.not("an amount, such as 500M", text);
        }
        return Math.round((whole + fraction) * (power == 0 ? plainUnit : 1L << (10 * power)));
    }
}
