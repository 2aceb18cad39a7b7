package org.batchdeck.connector.text;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;

/** Lengths of time as people type and read them. */
public final class Durations {
    private static final Pattern TERM = Pattern.compile("\\G\\s*(\\d{1,12}(?:\\.\\d+)?)\\s*([wdhms])");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,9})-)?(\\d{1,9}):(\\d\\d):(\\d\\d)");
    private static final String UNITS = "wdhms";
    private static final long[] SECONDS = {604_800, 86_400, 3600, 60, 1};

    private Durations() {}

    /** Seconds in {@code 90}, {@code 1m30s}, {@code 1.5h}, {@code 2d} or {@code 1-12:00:00}. */
    public static long parse(String written) {
        String text = written.strip().toLowerCase(Locale.ROOT);
        if (text.matches("\\d{1,15}")) {
            return Long.parseLong(text);
        }
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return parse(Objects.requireNonNullElse(clock.group(1), "0") + "d" + clock.group(2) + "h" + clock.group(3)
                    + "m" + clock.group(4) + "s");
        }
        double seconds = 0;
        int end = 0;
        for (Matcher term = TERM.matcher(text); term.find(); end = term.end()) {
            seconds += Double.parseDouble(term.group(1)) * SECONDS[UNITS.indexOf(term.group(2))];
        }
        if (end == 0 || end < text.length()) {
            throw Fault.badInput(Words.quote(written) + " is not a duration, such as 90s, 1h30m or 2d.");
        }
        return Math.round(seconds);
    }

    /** The two largest units: {@code 3d 04h}, {@code 2h 05m}, {@code 45s}. */
    public static String format(long seconds) {
        if (seconds < 0) {
            return "-" + format(-seconds);
        }
        for (int unit = 1; unit < SECONDS.length - 1; unit++) {
            if (seconds >= SECONDS[unit]) {
                return String.format(
                        Locale.ROOT,
                        "%,d%c %02d%c",
                        seconds / SECONDS[unit],
                        UNITS.charAt(unit),
                        seconds % SECONDS[unit] / SECONDS[unit + 1],
                        UNITS.charAt(unit + 1));
            }
        }
        return seconds + "s";
    }

    /** With every unit that it needs, for {@link #parse} to read back: {@code 1d12h}. */
    public static String exactly(long seconds) {
        StringBuilder text = new StringBuilder();
        long left = seconds;
        for (int unit = 1; unit < SECONDS.length; unit++) {
            if (left >= SECONDS[unit]) {
                text.append(left / SECONDS[unit]).append(UNITS.charAt(unit));
                left %= SECONDS[unit];
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }
}
