package org.batchdeck.policies.internal.trial.ui;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tenths;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;

/** Makes the charts of a comparison. The current side is grey, and the edited one blue. */
final class ContrastCharts {
    static final String CURRENT = "Current";
    static final String EDITED = "Edited";
    private static final Column NODES = new Column("nodes", "Nodes", Unit.NUMBER);
    private static final int MOST_MOVERS = 5;

    private ContrastCharts() {}

    /** @param id of a pair of the series' columns, without the side */
    static Plot course(Table series, String id) {
        return plot(
                series,
                series.columns().get(series.indexOf(column(EDITED, id))),
                sides(side -> values(series, column(side, id))),
                Plot.Shape.LINES);
    }

    /** The nodes in P0 to P9 over time. */
    static Plot tenths(Table series, String side, String measure) {
        return plot(
                series,
                new Column("nodes", "Nodes", Unit.COUNT),
                IntStream.range(0, Tenths.BUCKETS)
                        .mapToObj(bucket -> new Series(
                                        "P" + bucket, values(series, column(side, measure + "-p" + bucket)))
                                .in(Hue.ofTenth(bucket)))
                        .toList(),
                Plot.Shape.AREAS);
    }

    /** The mean number of nodes in each of P0 to P9. */
    static Bars meanTenths(Table series, String measure) {
        return new Bars(
                series,
                NODES,
                IntStream.range(0, Tenths.BUCKETS)
                        .mapToObj(bucket -> "P" + bucket)
                        .toList(),
                sides(side -> IntStream.range(0, Tenths.BUCKETS)
                        .mapToDouble(bucket -> DoubleStream.of(values(series, column(side, measure + "-p" + bucket)))
                                .filter(Double::isFinite)
                                .average()
                                .orElse(Double.NaN))
                        .toArray()));
    }

    /** The change in mean wait of every size, or of those who gain and lose most. */
    static Bars movers(Table winners, String kind) {
        double[] all = values(winners, "wait-difference");
        int[] known = IntStream.range(0, winners.size())
                .filter(row -> kind.equals(winners.value(row, "kind")) && Double.isFinite(all[row]))
                .toArray();
        Table rows = winners.rows(
                kind.equals("size") || known.length <= 2 * MOST_MOVERS
                        ? known
                        : IntStream.range(0, known.length)
                                .filter(at -> at < MOST_MOVERS || at >= known.length - MOST_MOVERS)
                                .map(at -> known[at])
                                .toArray());
        double[] moved = values(rows, "wait-difference");
        return new Bars(
                rows,
                new Column("wait", "Mean wait", Unit.SECONDS),
                IntStream.range(0, rows.size())
                        .mapToObj(row -> (moved[row] < 0 ? "▼ " : moved[row] > 0 ? "▲ " : "") + rows.value(row, "name"))
                        .toList(),
                List.of(
                        new Series(
                                        "▼ Waits less",
                                        DoubleStream.of(moved)
                                                .map(it -> Math.max(0, -it))
                                                .toArray())
                                .in(Hue.of(Tone.GOOD)),
                        new Series(
                                        "▲ Waits longer",
                                        DoubleStream.of(moved)
                                                .map(it -> Math.max(0, it))
                                                .toArray())
                                .in(Hue.of(Tone.BAD))),
                true);
    }

    /** NaN where it is unknown. */
    static double[] values(Table table, String id) {
        int column = table.indexOf(id);
        return IntStream.range(0, table.size())
                .mapToDouble(
                        row -> table.value(row, column) instanceof Number number ? number.doubleValue() : Double.NaN)
                .toArray();
    }

    private static List<Series> sides(Function<String, double[]> values) {
        return List.of(
                new Series(CURRENT, values.apply(CURRENT)).in(Hue.of(Tone.NEUTRAL)),
                new Series(EDITED, values.apply(EDITED)).in(Hue.of(Tone.ACTIVE)));
    }

    private static String column(String side, String id) {
        return Words.id(side) + "-" + id;
    }

    private static Plot plot(Table table, Column quantity, List<Series> series, Plot.Shape shape) {
        int steps = table.size();
        long[] edges = new long[steps + 1];
        for (int row = 0; row < steps; row++) {
            edges[row] = ((Instant) Objects.requireNonNull(table.value(row, 0))).getEpochSecond();
        }
        edges[steps] = steps == 0 ? 0 : edges[steps - 1] + (steps == 1 ? 1 : edges[1] - edges[0]);
        return new Plot(table, quantity, edges, series, shape);
    }
}
