package org.batchdeck.connector.slurm.internal.sacct;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Times in other spellings than sacct's own, as SLURM_TIME_FORMAT and spreadsheets leave them. */
final class TimeSpellings {
    private static final String CLOCK =
            "(?:T|,? +)(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,]\\d+)?)?"
                    + " ?(?<half>[AP]M)? ?(?<offset>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?";
    private static final Pattern SLASHED = spelling("(?<day>\\d\\d?)[/-](?<month>\\d\\d?)[/-](?<year>\\d{4})");
    private static final List<Pattern> PLAIN = List.of(
            spelling("(?<year>\\d{4})[/.-](?<month>\\d\\d?)[/.-](?<day>\\d\\d?)"),
            spelling("(?<day>\\d\\d?)\\.(?<month>\\d\\d?)\\.(?<year>\\d{4})"),
            spelling("(?<day>\\d\\d?)[ -](?<month>[a-z]{3,9})[ -](?<year>\\d{4})"),
            spelling("(?<month>[a-z]{3,9}) (?<day>\\d\\d?),? (?<year>\\d{4})"));
    private static final Pattern SPREADSHEET_DAYS = Pattern.compile("[3-6]\\d{4}([.,]\\d+)?");
    private static final int SHORTEST = "1/1/2000 0:00".length();
    private static final int LONGEST = 48;
    private static final int MONTHS = 12;

    /** @param offset null for a local time */
    record Written(LocalDateTime time, @Nullable ZoneOffset offset) {}

    private final boolean dayFirst;
    private final boolean monthFirst;

    /** @param sample lines of the log, in which a date such as 25/03/2026 shows how to read 10/03/2026 */
    TimeSpellings(List<String> sample) {
        List<MatchResult> dates = sample.stream()
                .filter(line -> line.length() < 1 << 16)
                .flatMap(line -> SLASHED.matcher(line).results().filter(date -> standsAlone(date, line)))
                .toList();
        dayFirst = dates.stream().anyMatch(date -> number(date, "day") > MONTHS);
        monthFirst = dates.stream().anyMatch(date -> number(date, "month") > MONTHS);
    }

    /** Whether the text has the form of a time, even an impossible or ambiguous one. */
    static boolean looksLikeTime(String text) {
        return isEpoch(text) || match(text) != null;
    }

    /** Seconds since 1970, from 1973 to 2286. */
    static boolean isEpoch(String text) {
        return (text.length() == 9 || text.length() == 10) && Numbers.endOfDigits(text, 0) == text.length();
    }

    /** @throws Fault when day and month cannot be told apart: that would spoil the whole log, not one record */
    Written parse(String text) {
        Matcher time = match(text);
        if (time == null) {
            throw SPREADSHEET_DAYS.matcher(text).matches()
                    ? new BadValue(
                            Words.quote(text) + " is a spreadsheet's day number; format it as yyyy-mm-dd hh:mm:ss")
                    : BadValue.not("a time, such as 2026-03-10T08:00:00", text);
        }
        int day = number(time, "day");
        int month = month(time.group("month"));
        boolean slashed = time.pattern().equals(SLASHED);
        if (slashed && dayFirst == monthFirst && day != month && Math.max(day, month) <= MONTHS) {
            throw Fault.badInput("the date " + Words.quote(text)
                    + " may have its day or its month first; save the times as yyyy-mm-dd hh:mm:ss.");
        }
        boolean swapped = slashed && (dayFirst == monthFirst ? month > MONTHS : monthFirst);
        int hour = number(time, "hour");
        String half = time.group("half");
        String offset = time.group("offset");
        try {
            return new Written(
                    LocalDateTime.of(
                            number(time, "year"),
                            swapped ? day : month,
                            swapped ? month : day,
                            half == null ? hour : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0),
                            number(time, "minute"),
                            number(time, "second")),
                    offset == null
                            ? null
                            : Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
        } catch (DateTimeException e) {
            throw BadValue.not("a possible time", text);
        }
    }

    private static @Nullable Matcher match(String text) {
        if (text.length() < SHORTEST || text.length() > LONGEST || text.indexOf(':') < 0) {
            return null;
        }
        for (Pattern spelling : PLAIN) {
            Matcher time = spelling.matcher(text);
            if (time.matches()) {
                return time;
            }
        }
        Matcher time = SLASHED.matcher(text);
        return time.matches() ? time : null;
    }

    private static boolean standsAlone(MatchResult date, String line) {
        return date.start() == 0 || !Character.isLetterOrDigit(line.charAt(date.start() - 1));
    }

    private static int month(String text) {
        if (Numbers.isDigit(text.charAt(0))) {
            return Integer.parseInt(text);
        }
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static int number(MatchResult time, String group) {
        return Integer.parseInt(Objects.requireNonNullElse(time.group(group), "0"));
    }

    private static Pattern spelling(String date) {
        return Pattern.compile(date + CLOCK, Pattern.CASE_INSENSITIVE);
    }
}
