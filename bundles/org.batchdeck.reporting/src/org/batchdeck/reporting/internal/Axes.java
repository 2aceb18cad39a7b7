package org.batchdeck.reporting.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.history.Step;

/** Chooses the marks on a chart's axes. */
public final class Axes {
    private static final int MOST_TIME_LABELS = 7;
    private static final int MOST_GRID_LINES = 5;

    private Axes() {}

    /** A label for each period of a series, as exact as the distance between them needs. */
    public static List<String> timeLabels(List<Instant> starts, ZoneId zone) {
        boolean oneYear = starts.stream()
                        .map(start -> start.atZone(zone).getYear())
                        .distinct()
                        .count()
                == 1;
        String pattern = switch (step(starts)) {
            case HOUR -> "d MMM HH:mm";
            case DAY, WEEK -> oneYear ? "d MMM" : "d MMM uuuu";
            case MONTH -> "MMM uuuu";
        };
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(zone);
        return starts.stream().map(format::format).toList();
    }

    /** Every how many periods one is labelled, so that the labels have room and keep to the calendar's rhythm. */
    public static int labelInterval(List<Instant> starts) {
        int least = Math.max(1, Math.ceilDiv(starts.size(), MOST_TIME_LABELS));
        IntStream rhythm = switch (step(starts)) {
            case HOUR, MONTH -> IntStream.of(1, 2, 3, 4, 6, 12, 24);
            case DAY -> IntStream.of(1, 2, 3, 7, 14, 21);
            case WEEK -> IntStream.empty();
        };
        return rhythm.filter(interval -> interval >= least).findFirst().orElse(least);
    }

    /** The distance between grid lines: 1, 2 or 5 times a power of ten. The highest value must be above 0. */
    public static double gridStep(double highest, boolean wholeNumbers) {
        double least = Math.max(highest / MOST_GRID_LINES, wholeNumbers ? 1 : 0);
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return DoubleStream.of(1, 2, 5)
                .map(factor -> factor * power)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * power);
    }

    private static Step step(List<Instant> starts) {
        long hours = starts.size() < 2
                ? 1
                : Duration.between(starts.get(0), starts.get(1)).toHours();
        return hours < 12 ? Step.HOUR : hours < 48 ? Step.DAY : hours < 24 * 14 ? Step.WEEK : Step.MONTH;
    }
}
