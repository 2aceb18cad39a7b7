package org.batchdeck.connector.text;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.batchdeck.connector.Fault;

/** Points in time as people type them. */
public final class Moments {
    private static final int LAST_YEAR = 9999;

    private Moments() {}

    /**
     * An ISO date or date-time, a distance such as {@code -7d} or {@code +2h}, or the start of {@code today}, {@code tomorrow}, {@code yesterday},
     * {@code this-week}, {@code last-week}, {@code this-month}, {@code last-month}, {@code this-year} or
     * {@code last-year}.
     *
     * @param now the present, in the zone of times that name none
     */
    public static Instant parse(String written, ZonedDateTime now) {
        try {
            ZonedDateTime moment = read(written.strip().toLowerCase(Locale.ROOT), now);
            if (moment.getYear() >= 1 && moment.getYear() <= LAST_YEAR) {
                return moment.toInstant();
            }
        } catch (DateTimeException | ArithmeticException | Fault e) {
            throw notATime(written);
        }
        throw notATime(written);
    }

    /** As {@link #parse}, but never ahead of now; a time of day alone, such as {@code 03:12}, is the last that it was. */
    public static Instant past(String written, ZonedDateTime now) {
        String text = written.strip();
        if (text.matches("\\d?\\d:\\d\\d(:\\d\\d)?")) {
            String clock = text.indexOf(':') == 1 ? "0" + text : text;
            Instant today = parse(now.toLocalDate() + "T" + clock, now);
            return today.isAfter(now.toInstant()) ? parse(now.toLocalDate().minusDays(1) + "T" + clock, now) : today;
        }
        Instant moment = parse(text, now);
        if (moment.isAfter(now.toInstant())) {
            throw Fault.badInput(Words.quote(written) + " has not come yet.");
        }
        return moment;
    }

    /** For {@link #parse} to read back: the local time, with its offset only in the hour that a clock change repeats. */
    public static String exactly(Instant time, ZoneId zone) {
        ZonedDateTime local = time.atZone(zone);
        return zone.getRules().getValidOffsets(local.toLocalDateTime()).size() == 1
                ? local.toLocalDateTime().toString()
                : local.toOffsetDateTime().toString();
    }

    public static ZoneId zone(String written) {
        try {
            return ZoneId.of(written.strip());
        } catch (DateTimeException e) {
            throw Fault.badInput(Words.quote(written) + " is not a time zone, such as UTC or Europe/Berlin.");
        }
    }

    private static ZonedDateTime read(String text, ZonedDateTime now) {
        if (text.equals("now")) {
            return now;
        }
        if (text.startsWith("-")) {
            return now.minusSeconds(Durations.parse(text.substring(1)));
        }
        if (text.startsWith("+")) {
            return now.plusSeconds(Durations.parse(text.substring(1)));
        }
        if (text.contains(":")) {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.replace(' ', 't'), ZonedDateTime::from, LocalDateTime::from);
            return time instanceof LocalDateTime local ? local.atZone(now.getZone()) : (ZonedDateTime) time;
        }
        LocalDate today = now.toLocalDate();
        LocalDate day = switch (text) {
            case "today" -> today;
            case "tomorrow" -> today.plusDays(1);
            case "yesterday" -> today.minusDays(1);
            case "this-week" -> today.with(DayOfWeek.MONDAY);
            case "last-week" -> today.with(DayOfWeek.MONDAY).minusWeeks(1);
            case "this-month" -> today.withDayOfMonth(1);
            case "last-month" -> today.withDayOfMonth(1).minusMonths(1);
            case "this-year" -> today.withDayOfYear(1);
            case "last-year" -> today.withDayOfYear(1).minusYears(1);
            default -> LocalDate.parse(text.matches("\\d{4}-\\d\\d") ? text + "-01" : text);
        };
        return day.atStartOfDay(now.getZone());
    }

    private static Fault notATime(String written) {
        return Fault.badInput(Words.quote(written)
                + " is not a time, such as 2026-03-10, 2026-03-10T08:00, today, last-month or -7d.");
    }
}
