package org.batchdeck.ui.calendar;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import org.batchdeck.connector.dataset.Period;

/**
 * The time that a calendar shows at once, in rows along which time runs.
 *
 * @param hour of the day, for a page of one hour
 */
public record CalendarPage(Scale scale, LocalDate day, int hour) {
    public CalendarPage(Scale scale, LocalDate day) {
        this(scale, day, 0);
    }

    /** How much a page holds. */
    public enum Scale {
        WEEK(ChronoUnit.WEEKS),
        DAY(ChronoUnit.DAYS),
        MONTH(ChronoUnit.MONTHS),
        HOUR(ChronoUnit.HOURS);

        private final ChronoUnit step;

        Scale(ChronoUnit step) {
            this.step = step;
        }
    }

    /** A week is any seven days, so that the present one is not mostly past. A month's rows start on Monday. */
    public LocalDate first() {
        return switch (scale) {
            case HOUR, DAY, WEEK -> day;
            case MONTH -> day.withDayOfMonth(1).with(DayOfWeek.MONDAY);
        };
    }

    /** The day after its last. */
    public LocalDate end() {
        return switch (scale) {
            case HOUR, DAY -> day.plusDays(1);
            case WEEK -> first().plusWeeks(1);
            case MONTH -> day.with(TemporalAdjusters.lastDayOfMonth()).with(TemporalAdjusters.next(DayOfWeek.MONDAY));
        };
    }

    int daysInRow() {
        return scale == Scale.MONTH ? 7 : 1;
    }

    int rows() {
        return (int) ChronoUnit.DAYS.between(first(), end()) / daysInRow();
    }

    /** All of its time. */
    public Period period(ZoneId zone) {
        Instant from = startOf(0).atZone(zone).toInstant();
        Instant to = startOf(rows()).atZone(zone).toInstant();
        // The hour that a clock change skips has no time at all.
        return new Period(from, to.isAfter(from) ? to : from.plusSeconds(1));
    }

    Duration rowLength() {
        return scale == Scale.HOUR ? Duration.ofHours(1) : Duration.ofDays(daysInRow());
    }

    LocalDateTime startOf(int row) {
        return first().atTime(scale == Scale.HOUR ? hour : 0, 0)
                .plus(rowLength().multipliedBy(row));
    }

    CalendarPage turned(int pages) {
        LocalDateTime next = day.atTime(hour, 0).plus(pages, scale.step);
        return new CalendarPage(scale, next.toLocalDate(), next.getHour());
    }

    String title() {
        return switch (scale) {
            case HOUR ->
                written(day, "EEE d MMM uuuu") + ", " + startOf(0).toLocalTime() + "–"
                        + startOf(1).toLocalTime();
            case DAY -> written(day, "EEEE, d MMMM uuuu");
            case WEEK -> written(first(), "d MMM") + " – " + written(end().minusDays(1), "d MMM uuuu");
            case MONTH -> written(day, "MMMM uuuu");
        };
    }

    static String written(LocalDate date, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(date);
    }
}
