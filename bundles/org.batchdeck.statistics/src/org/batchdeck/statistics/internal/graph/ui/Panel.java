package org.batchdeck.statistics.internal.graph.ui;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.statistics.internal.graph.SamplesDataset;
import org.batchdeck.statistics.internal.sampling.Gauge;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;

/**
 * One chart of gauges that have the same unit.
 *
 * @param absent what to say when none of its lines was measured
 */
record Panel(String title, Plot.Shape shape, List<Line> lines, String absent) {
    /** @param limit drawn dashed, as what the others are measured against */
    record Line(Gauge gauge, Hue hue, boolean limit) {}

    /** Lines between their minimum and maximum. */
    static Panel of(String title, Gauge... gauges) {
        return new Panel(
                title,
                Plot.Shape.LINES,
                IntStream.range(0, gauges.length)
                        .mapToObj(index -> new Line(gauges[index], Hue.of(index), false))
                        .toList(),
                "Nothing was measured in this period.");
    }

    static Panel of(Gauge gauge) {
        return of(gauge.label(), gauge)
                .orElse(
                        switch (gauge) {
                            case CPU_UTILIZATION ->
                                "No CPU use was measured in this period. Not every scheduler reports it; the load average comes closest.";
                            case JOB_EFFICIENCY ->
                                "No running job told its CPU time in this period. Not every scheduler reports it before a job ends.";
                            case IO, PROCESSES ->
                                "This was not measured in this period. Most schedulers do not report it for their nodes.";
                            case NETWORK, GPU_UTILIZATION, GPU_MEMORY_USED ->
                                "This was not measured in this period. It comes from a Prometheus source.";
                            case COLLECT_RECORDS ->
                                "No job records were collected from a real scheduler in this period.";
                            case COLLECT_SECONDS, COLLECT_FAILURES ->
                                "Nothing was collected from a real scheduler in this period.";
                            default -> "This was not measured in this period.";
                        });
    }

    static Panel stack(String title) {
        return new Panel(title, Plot.Shape.AREAS, List.of(), "The jobs were not read in this period.");
    }

    Panel with(Gauge gauge, Tone tone) {
        return with(new Line(gauge, Hue.of(tone), false));
    }

    Panel below(Gauge limit) {
        return with(new Line(limit, Hue.of(Tone.NEUTRAL), true));
    }

    Panel orElse(String sentence) {
        return new Panel(title, shape, lines, sentence);
    }

    /** Empty when it would have nothing to show but its limit. */
    Optional<Plot> plot(Table samples, String subject) {
        Set<Gauge> wanted = lines.stream().map(Line::gauge).collect(Collectors.toSet());
        Table own = samples.rows(IntStream.range(0, samples.size())
                .filter(index -> samples.source(index) instanceof SamplesDataset.Row row
                        && wanted.contains(row.gauge())
                        && (subject.isEmpty() || row.subject().equals(subject)))
                .toArray());
        Map<Gauge, List<Point>> byGauge = IntStream.range(0, own.size())
                .mapToObj(index -> (SamplesDataset.Row) own.source(index))
                .collect(Collectors.groupingBy(
                        SamplesDataset.Row::gauge, Collectors.mapping(SamplesDataset.Row::point, Collectors.toList())));
        long[] edges = byGauge.values().stream()
                .flatMap(List::stream)
                .flatMapToLong(point ->
                        LongStream.of(point.from().getEpochSecond(), point.to().getEpochSecond()))
                .distinct()
                .sorted()
                .toArray();
        List<Series> series = new ArrayList<>();
        for (Line line : lines) {
            List<Point> points = byGauge.get(line.gauge);
            if (points != null) {
                Series means = new Series(line.gauge.label(), values(points, edges, Point::mean)).in(line.hue);
                series.add(
                        line.limit
                                ? means.asComparison()
                                : shape == Plot.Shape.LINES
                                        ? means.between(
                                                values(points, edges, Point::min), values(points, edges, Point::max))
                                        : means);
            }
        }
        Column quantity = new Column("mean", title, lines.getFirst().gauge.unit());
        return series.stream().allMatch(Series::dashed)
                ? Optional.empty()
                : Optional.of(new Plot(own, quantity, edges, series, shape));
    }

    /** Names the lines that a plot of this lacks; empty if it has them all. */
    String lacking(Plot plot) {
        List<String> missing = lines.stream()
                .filter(line -> !line.limit)
                .map(line -> line.gauge.label())
                .filter(label ->
                        plot.series().stream().noneMatch(series -> series.name().equals(label)))
                .toList();
        return missing.isEmpty() ? "" : "Not measured: " + String.join(", ", missing);
    }

    private Panel with(Line line) {
        return new Panel(
                title, shape, Stream.concat(lines.stream(), Stream.of(line)).toList(), absent);
    }

    private static double[] values(List<Point> points, long[] edges, ToDoubleFunction<Point> value) {
        double[] values = new double[edges.length - 1];
        Arrays.fill(values, Double.NaN);
        points.forEach(point -> Arrays.fill(
                values,
                Arrays.binarySearch(edges, point.from().getEpochSecond()),
                Arrays.binarySearch(edges, point.to().getEpochSecond()),
                value.applyAsDouble(point)));
        return values;
    }
}
