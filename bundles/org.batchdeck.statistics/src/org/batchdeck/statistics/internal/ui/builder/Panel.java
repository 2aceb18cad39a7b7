package org.batchdeck.statistics.internal.ui.builder;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.statistics.internal.chart.ChartRow;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Graphic;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Pie;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.look.Ink;

/**
 * One graphic made from the dataset {@code chart}. Metrics of one unit share a panel of bars; otherwise each has its own.
 *
 * @param strands the dataset's rows, series by series or category by category
 */
public record Panel(String heading, Graphic graphic, List<List<ChartRow>> strands) {
    private static final String PREVIOUS = "previous period";

    public static List<Panel> of(ChartSpec spec, Table table) {
        List<ChartRow> rows = ChartRow.of(table);
        List<List<ChartRow>> strands = new ArrayList<>();
        for (ChartRow row : rows) {
            if (row.place().period().equals(rows.getFirst().place().period())) {
                strands.add(new ArrayList<>());
            }
            strands.getLast().add(row);
        }
        Collection<List<Metric>> groups = spec.metrics().stream()
                .collect(Collectors.groupingBy(
                        metric -> spec.shape() == ChartSpec.Shape.BAR
                                ? metric.column().unit().name()
                                : metric.name(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        return groups.stream()
                .map(metrics -> new Panel(
                        spec.describe(
                                metrics,
                                rows.isEmpty() ? "step" : rows.getFirst().step()),
                        graphic(spec, table, metrics, strands),
                        strands))
                .toList();
    }

    /** The jobs behind what was picked. */
    public Link jobs(Chart.Pick pick, ZoneId zone) {
        String series = Objects.requireNonNullElse(pick.series(), "");
        boolean previous = graphic instanceof Bars
                ? series.endsWith(PREVIOUS)
                : graphic.series().stream().anyMatch(one -> one.name().equals(series) && one.dashed());
        if (!(graphic instanceof Plot)) {
            return strands.get(pick.spot()).getFirst().place().jobs(previous, zone);
        }
        return strands.stream()
                .map(strand -> strand.get(pick.spot()))
                .filter(row -> series.equals(previous ? previous(row.name()) : row.name()))
                .map(ChartRow::place)
                .findFirst()
                .orElse(strands.getFirst().get(pick.spot()).place().whole())
                .jobs(previous, zone);
    }

    private static Graphic graphic(ChartSpec spec, Table table, List<Metric> metrics, List<List<ChartRow>> strands) {
        Column quantity = ChartRow.column(spec, metrics.getFirst());
        int index = spec.metrics().indexOf(metrics.getFirst());
        List<Series> series = new ArrayList<>();
        if (spec.shape() == ChartSpec.Shape.BAR) {
            List<ChartRow> rows = strands.stream().map(List::getFirst).toList();
            for (Metric metric : metrics) {
                Hue hue = Hue.of(metrics.indexOf(metric));
                int its = spec.metrics().indexOf(metric);
                series.add(new Series(metric.column().label(), now(rows, its)).in(hue));
                before(rows, its)
                        .ifPresent(values ->
                                series.add(new Series(previous(metric.column().label()), values).in(hue.faded(0.4))));
            }
            return new Bars(table, quantity, rows.stream().map(ChartRow::name).toList(), series);
        }
        strands.forEach(strand -> series.add(new Series(strand.getFirst().name(), now(strand, index))));
        if (spec.shape() == ChartSpec.Shape.PIE) {
            return new Pie(table, quantity, series);
        }
        if (spec.by() == null) {
            series.replaceAll(only -> only.in(Hue.of(index)));
        }
        if (spec.shape() == ChartSpec.Shape.LINE) {
            for (List<ChartRow> strand : strands) {
                Series current = series.get(strands.indexOf(strand));
                before(strand, index)
                        .ifPresent(values -> series.add(new Series(previous(current.name()), values)
                                .in(current.hueAmong(series))
                                .asComparison()));
            }
        } else {
            strands.stream()
                    .flatMap(strand -> before(strand, index).stream())
                    .reduce((a, b) -> IntStream.range(0, a.length)
                            .mapToDouble(at -> ChartRow.sum(a[at], b[at]))
                            .toArray())
                    .ifPresent(total -> series.add(new Series(previous("Total"), total)
                            .in(Hue.of(Ink.TEXT))
                            .asComparison()));
        }
        long[] edges = strands.stream()
                .limit(1)
                .flatMap(List::stream)
                .flatMap(row -> Stream.of(
                        row.place().period().from(), row.place().period().to()))
                .mapToLong(edge -> Objects.requireNonNull(edge).getEpochSecond())
                .distinct()
                .toArray();
        return new Plot(
                table,
                quantity,
                edges,
                series,
                switch (spec.shape()) {
                    case COLUMN -> Plot.Shape.BARS;
                    case AREA -> Plot.Shape.AREAS;
                    default -> Plot.Shape.LINES;
                });
    }

    private static String previous(String name) {
        return name + ", " + PREVIOUS;
    }

    private static double[] now(List<ChartRow> rows, int metric) {
        return rows.stream().mapToDouble(row -> row.values()[metric]).toArray();
    }

    private static Optional<double[]> before(List<ChartRow> rows, int metric) {
        return rows.isEmpty() || rows.getFirst().previous() == null
                ? Optional.empty()
                : Optional.of(rows.stream()
                        .mapToDouble(row -> Objects.requireNonNull(row.previous())[metric])
                        .toArray());
    }
}
