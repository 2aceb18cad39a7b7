package org.batchdeck.connector.history;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;

/**
 * What to compute from history.
 *
 * @param every null for the whole period at once
 * @param zone whose calendar the steps follow
 * @param among for some dimensions, the values of which an attempt must have one, as they are shown
 * @param unnamed for some dimensions of {@code by}, the values that count together as {@link Palette#OTHERS}
 */
public record Question(
        List<Metric> metrics,
        List<Dimension> by,
        @Nullable Step every,
        Period period,
        ZoneId zone,
        Map<Dimension, List<String>> among,
        Map<Dimension, List<String>> unnamed) {
    /** The first column of a series: the start of each calendar period. */
    public static final Column PERIOD = new Column("period", "Period", Unit.TIME);

    public Question {
        metrics = List.copyOf(metrics);
        by = List.copyOf(by);
        unnamed = Map.copyOf(unnamed);
        among = among.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, entry -> List.copyOf(entry.getValue())));
    }

    public Question(
            List<Metric> metrics,
            List<Dimension> by,
            @Nullable Step every,
            Period period,
            ZoneId zone,
            Map<Dimension, List<String>> among) {
        this(metrics, by, every, period, zone, among, Map.of());
    }

    /** About all attempts. */
    public Question(List<Metric> metrics, List<Dimension> by, @Nullable Step every, Period period, ZoneId zone) {
        this(metrics, by, every, period, zone, Map.of());
    }

    /** The answer's columns: the period if it is a series, then the dimensions, then the metrics. */
    public List<Column> columns() {
        Stream<Column> keys = Stream.concat(
                every == null ? Stream.empty() : Stream.of(PERIOD), by.stream().map(Dimension::column));
        return Stream.concat(keys, metrics.stream().map(Metric::column)).toList();
    }
}
