package org.batchdeck.connector.history;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** The length of the periods in a series. They follow the calendar of a time zone; weeks start on Monday. */
public enum Step {
    HOUR,
    DAY,
    WEEK,
    MONTH;

    /** A series longer than this is refused rather than computed. */
    private static final int MOST_PERIODS = 200_000;

    /** The finest step that cuts a time of this length into few enough periods for one chart. */
    public static Step fitting(Duration length) {
        long days = length.toDays();
        return days < 4 ? HOUR : days < 100 ? DAY : days < 500 ? WEEK : MONTH;
    }

    /** The start of the period that holds this moment. */
    public ZonedDateTime startOf(ZonedDateTime moment) {
        LocalDate day = moment.toLocalDate();
        return switch (this) {
            case HOUR -> moment.truncatedTo(ChronoUnit.HOURS);
            case DAY -> day.atStartOfDay(moment.getZone());
            case WEEK -> day.with(DayOfWeek.MONDAY).atStartOfDay(moment.getZone());
            case MONTH -> day.withDayOfMonth(1).atStartOfDay(moment.getZone());
        };
    }

    /** The start of the period after the one that starts here. */
    public ZonedDateTime after(ZonedDateTime start) {
        return switch (this) {
            case HOUR -> start.plusHours(1);
            case DAY -> startOf(start.plusDays(1));
            case WEEK -> startOf(start.plusWeeks(1));
            case MONTH -> startOf(start.plusMonths(1));
        };
    }

    /** {@code from}, the start of each later period before {@code to}, and {@code to}. */
    public List<Instant> edges(Instant from, Instant to, ZoneId zone) {
        List<Instant> edges = new ArrayList<>(List.of(from));
        for (ZonedDateTime edge = after(startOf(from.atZone(zone)));
                edge.toInstant().isBefore(to);
                edge = after(edge)) {
            if (edges.size() >= MOST_PERIODS) {
                throw Fault.badInput("That makes more than " + Words.count(MOST_PERIODS, Words.id(name()))
                        + "; choose a shorter period or a longer step.");
            }
            edges.add(edge.toInstant());
        }
        edges.add(to);
        return edges;
    }
}
