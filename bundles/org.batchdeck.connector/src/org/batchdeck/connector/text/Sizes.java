package org.batchdeck.connector.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;

/** Amounts of memory as people type and read them. As in every scheduler, a K is 1024 bytes. */
public final class Sizes {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)\\s*(?:([KMGTP])I?)?B?");
    private static final String UNITS = "KMGTP";

    private Sizes() {}

    /** Bytes in {@code 512}, {@code 4G}, {@code 1.5 GiB} or {@code 200mb}. */
    public static long parse(String written) {
        Matcher size = SIZE.matcher(written.strip().toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw Fault.badInput(Words.quote(written) + " is not a size, such as 512M or 4G.");
        }
        int power = size.group(2) == null ? 0 : UNITS.indexOf(size.group(2)) + 1;
        return Math.round(Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
    }

    public static String format(long bytes) {
        int power = Math.min(UNITS.length(), (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
        if (power == 0) {
            return bytes + " B";
        }
        double amount = Math.scalb((double) bytes, -10 * power);
        return String.format(Locale.ROOT, amount >= 100 ? "%.0f %ciB" : "%.1f %ciB", amount, UNITS.charAt(power - 1));
    }

    /** In the largest unit that loses nothing, for {@link #parse} to read back. */
    public static String exactly(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(UNITS.length(), Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * power)) + (power == 0 ? "B" : UNITS.substring(power - 1, power));
    }
}
