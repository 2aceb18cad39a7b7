package org.batchdeck.ui.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;

/** The days that a calendar shows at once, in rows along which time runs. */
public record CalendarPage(Scale scale, LocalDate day) {

    /** How much a page holds. */
    public enum Scale {
        WEEK(ChronoUnit.WEEKS),
        DAY(ChronoUnit.DAYS),
        MONTH(ChronoUnit.MONTHS);

        private final ChronoUnit step;

        Scale(ChronoUnit step) {
            this.step = step;
        }
    }

    /** A week is any seven days, so that the present one is not mostly past. A month's rows start on Monday. */
    public LocalDate first() {
        return switch (scale) {
            case DAY, WEEK -> day;
            case MONTH -> day.withDayOfMonth(1).with(DayOfWeek.MONDAY);
        };
    }

    /** The day after its last. */
    public LocalDate end() {
        return switch (scale) {
            case DAY -> day.plusDays(1);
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

    LocalDate startOf(int row) {
        return first().plusDays((long) row * daysInRow());
    }

    CalendarPage turned(int pages) {
        return new CalendarPage(scale, day.plus(pages, scale.step));
    }

    String title() {
        return switch (scale) {
            case DAY -> written(day, "EEEE, d MMMM uuuu");
            case WEEK -> written(first(), "d MMM") + " – " + written(end().minusDays(1), "d MMM uuuu");
            case MONTH -> written(day, "MMMM uuuu");
        };
    }

    static String written(LocalDate date, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(date);
    }
}
