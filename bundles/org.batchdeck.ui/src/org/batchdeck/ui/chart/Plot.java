package org.batchdeck.ui.chart;

import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.Palette;

/**
 * What a chart shows: series of values over the same stretches of time.
 *
 * @param source the table that it was made from, which is what gets exported
 * @param edges epoch seconds; stretch {@code i} is {@code [edges[i], edges[i + 1])}
 */
public record Plot(Table source, Column quantity, long[] edges, List<Series> series) {

    /** @param values one per stretch; NaN where it is unknown, which leaves a gap */
    public record Series(String name, double[] values) {
        boolean isRemainder() {
            return name.equals(Palette.OTHERS);
        }
    }

    /** From a table whose columns are a stretch's start, its end, a series' name and a value. */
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
        return new Plot(table, table.columns().get(3), all, List.copyOf(byName.values()));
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

    /** The height of the stack of those series that are not hidden. */
    double total(int stretch, Set<String> hidden) {
        return series.stream()
                .filter(one -> !hidden.contains(one.name()))
                .mapToDouble(one -> one.values()[stretch])
                .filter(value -> !Double.isNaN(value))
                .sum();
    }

    private static long secondsAt(Table table, int row, int column) {
        return ((Instant) Objects.requireNonNull(table.value(row, column))).getEpochSecond();
    }
}
