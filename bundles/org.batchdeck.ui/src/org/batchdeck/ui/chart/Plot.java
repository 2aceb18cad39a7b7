package org.batchdeck.ui.chart;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;

/**
 * Series of values over the same stretches of time.
 *
 * @param edges epoch seconds; stretch {@code i} is {@code [edges[i], edges[i + 1])}
 * @param flags in order of time
 */
public record Plot(Table source, Column quantity, long[] edges, List<Series> series, Shape shape, List<Flag> flags)
        implements Graphic {
    /** A moment that is marked by a line. */
    public record Flag(String label, Instant time) {}

    public Plot(Table source, Column quantity, long[] edges, List<Series> series, Shape shape) {
        this(source, quantity, edges, series, shape, List.of());
    }

    /** Bars and areas are stacked, and so are only for values that add up. */
    public enum Shape {
        BARS,
        AREAS,
        LINES
    }

    /** Bars, from a table whose columns are a stretch's start, its end, a series' name and a value. */
    public static Plot of(Table table) {
        long[] starts = IntStream.range(0, table.size())
                .mapToLong(row -> secondsAt(table, row, 0))
                .toArray();
        long[] ends = IntStream.range(0, table.size())
                .mapToLong(row -> secondsAt(table, row, 1))
                .toArray();
        long[] all = LongStream.concat(LongStream.of(starts), LongStream.of(ends))
                .distinct()
                .sorted()
                .toArray();
        Map<String, Series> byName = new LinkedHashMap<>();
        for (int row = 0; row < table.size(); row++) {
            Series series = byName.computeIfAbsent(String.valueOf(table.value(row, 2)), name -> {
                double[] unknown = new double[all.length - 1];
                Arrays.fill(unknown, Double.NaN);
                return new Series(name, unknown);
            });
            if (table.value(row, 3) instanceof Number value) {
                Arrays.fill(
                        series.values(),
                        Arrays.binarySearch(all, starts[row]),
                        Arrays.binarySearch(all, ends[row]),
                        value.doubleValue());
            }
        }
        return new Plot(table, table.columns().get(3), all, List.copyOf(byName.values()), Shape.BARS);
    }

    /** From a table with the columns {@code from} and {@code to}, a row for each stretch, and a series in each of these columns. */
    public static Plot ofColumns(Table table, Column quantity, List<String> columns, Shape shape) {
        List<List<@Nullable Object>> cells = new ArrayList<>();
        for (String id : columns) {
            int column = table.indexOf(id);
            for (int row = 0; row < table.size(); row++) {
                cells.add(Arrays.asList(
                        table.value(row, "from"),
                        table.value(row, "to"),
                        table.columns().get(column).label(),
                        table.value(row, column)));
            }
        }
        Column any = new Column("key", "", Unit.TEXT);
        Plot plot = of(Table.ofValues(List.of(any, any, any, quantity), cells));
        return new Plot(table, quantity, plot.edges, plot.series, shape);
    }

    /** For a plot that reaches into the future. */
    public Plot marking(Instant present) {
        return new Plot(source, quantity, edges, series, shape, List.of(new Flag("Now", present)));
    }

    public Plot as(Shape other) {
        return new Plot(source, quantity, edges, series, other, flags);
    }

    /** With each series changed, say to give it a colour. */
    public Plot map(UnaryOperator<Series> change) {
        return new Plot(source, quantity, edges, series.stream().map(change).toList(), shape, flags);
    }

    @Override
    public boolean isEmpty() {
        return stretches() == 0 || series.isEmpty();
    }

    public int stretches() {
        return Math.max(0, edges.length - 1);
    }

    /** The stretch that holds this moment; -1 if none does. */
    int stretchAt(long seconds) {
        int found = Arrays.binarySearch(edges, seconds);
        int stretch = found >= 0 ? found : -found - 2;
        return stretch < stretches() ? stretch : -1;
    }

    boolean overlaps(int stretch, long from, long to) {
        return edges[stretch] < to && edges[stretch + 1] > from;
    }

    /** The series that stand on each other, from the bottom. */
    List<Series> stack(Set<String> hidden) {
        return visible(hidden).stream()
                .filter(one -> shape != Shape.LINES && !one.dashed())
                .toList();
    }

    /** The height of the stack; NaN if all of it is unknown. */
    double total(int stretch, Set<String> hidden) {
        return stack(hidden).stream()
                .mapToDouble(one -> one.values()[stretch])
                .filter(value -> !Double.isNaN(value))
                .reduce(Double::sum)
                .orElse(Double.NaN);
    }

    /** The highest that anything reaches in a stretch. */
    double peak(int stretch, Set<String> hidden) {
        DoubleStream tops = visible(hidden).stream()
                .flatMapToDouble(one -> DoubleStream.of(
                        one.values()[stretch],
                        one.band() == null ? 0 : one.band().high()[stretch]));
        return DoubleStream.concat(tops, DoubleStream.of(total(stretch, hidden)))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
    }

    private static long secondsAt(Table table, int row, int column) {
        return ((Instant) Objects.requireNonNull(table.value(row, column))).getEpochSecond();
    }
}
