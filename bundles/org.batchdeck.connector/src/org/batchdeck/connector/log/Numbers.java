package org.batchdeck.connector.log;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Numbers in a part of a line. These run many times for each record, so they use no patterns and copy nothing. */
public final class Numbers {
    private static final int MOST_DIGITS = 18;

    /** The year 2286, in seconds. Any later time is a damaged one. */
    private static final long LATEST = 10_000_000_000L;

    private Numbers() {}

    public static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** The number that this part of the text spells in digits alone, or -1. */
    public static long digits(String text, int from, int to) {
        if (from >= to || to - from > MOST_DIGITS) {
            return -1;
        }
        long number = 0;
        for (int at = from; at < to; at++) {
            char c = text.charAt(at);
            if (!isDigit(c)) {
                return -1;
            }
            number = number * 10 + (c - '0');
        }
        return number;
    }

    /** Where the digits that start at {@code from} end. */
    public static int endOfDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The value of {@code 12}, {@code -1} or {@code 0.25}; NaN for anything else. */
    public static double decimal(String text, int from, int to) {
        boolean negative = from < to && text.charAt(from) == '-';
        int first = negative ? from + 1 : from;
        int point = Math.min(to, endOfDigits(text, first));
        long whole = digits(text, first, point);
        double fraction = fraction(text, point, to);
        if (whole < 0 || fraction < 0) {
            return Double.NaN;
        }
        return negative ? -(whole + fraction) : whole + fraction;
    }

    /** @throws BadValue that names the field */
    public static long whole(String field, String text, int from, int to) {
        double number = decimal(text, from, to);
        if (number != Math.rint(number)) {
            throw BadValue.not("a whole number", text.substring(from, to)).in(field);
        }
        return (long) number;
    }

    /** The value of {@code .25}; 0 for nothing at all, and below 0 for anything else. */
    public static double fraction(String text, int from, int to) {
        if (from == to) {
            return 0;
        }
        return text.charAt(from) == '.' ? digits(text, from + 1, to) / Math.pow(10, to - from - 1) : -1;
    }

    /**
     * A number that cannot be negative, such as of cores.
     *
     * @throws BadValue that names the field
     */
    public static int count(String field, long number) {
        if (number < 0 || number > Integer.MAX_VALUE) {
            throw new BadValue(field + " " + number + " is not a possible count");
        }
        return (int) number;
    }

    /**
     * From seconds since 1970, where 0 is never.
     *
     * @throws BadValue that names the field
     */
    public static @Nullable Instant time(String field, long seconds) {
        if (seconds < 0 || seconds >= LATEST) {
            throw new BadValue(field + " " + seconds + " is not a possible time");
        }
        return seconds == 0 ? null : Instant.ofEpochSecond(seconds);
    }

    /**
     * End − start; 0 for an attempt that never started, and unknown for one whose end was not recorded.
     *
     * @throws BadValue when it ends before it starts
     */
    public static @Nullable Long runSeconds(@Nullable Instant start, @Nullable Instant end) {
        if (start == null) {
            return 0L;
        }
        if (end != null && end.isBefore(start)) {
            throw new BadValue("it ends at " + end + ", before its start at " + start);
        }
        return end == null ? null : Long.valueOf(end.getEpochSecond() - start.getEpochSecond());
    }
}
