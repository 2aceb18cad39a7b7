package org.batchdeck.resources.internal.distribution.ui;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.resources.internal.distribution.Distribution;
import org.batchdeck.resources.internal.distribution.DistributionDataset;
import org.batchdeck.resources.internal.distribution.Measure;
import org.batchdeck.resources.internal.distribution.Stranding;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Graphic;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;

/** Makes the charts of the distribution from its two datasets. */
final class DistributionCharts {
    private static final List<String> COLUMNS = Stream.concat(
                    IntStream.range(0, Distribution.BUCKETS).mapToObj(bucket -> "p" + bucket),
                    Stream.of(DistributionDataset.UNKNOWN))
            .toList();
    private static final Column NODES = new Column("nodes", "Nodes", Unit.COUNT);
    private static final Map<String, String> RESOURCES = new TreeMap<>(Map.of("cpu", "CPU", "memory", "memory"));

    /** @param measures of its series, where a bar leads to nodes */
    record Picture(String heading, String note, Graphic graphic, List<Measure> measures) {
        Link nodesOf(Chart.Pick pick) {
            return measures.stream()
                    .filter(measure -> measure.label().equals(pick.series()))
                    .findFirst()
                    .orElse(measures.getFirst())
                    .nodesIn(pick.spot());
        }
    }

    private DistributionCharts() {}

    static List<Picture> now(Table table) {
        List<String> categories = Stream.concat(
                        IntStream.range(0, Distribution.BUCKETS).mapToObj(Distribution::label), Stream.of("Unknown"))
                .toList();
        return RESOURCES.entrySet().stream()
                .map(resource -> {
                    List<Measure> measures = Stream.of(Measure.values())
                            .filter(measure -> measure.resource().equals(resource.getKey()))
                            .toList();
                    List<Series> series = measures.stream()
                            .map(measure -> new Series(
                                    measure.label(),
                                    COLUMNS.stream()
                                            .map(rowsOf(table, measure)::indexOf)
                                            .mapToDouble(
                                                    column -> ((Number) Objects.requireNonNull(rowsOf(table, measure)
                                                                    .value(0, column)))
                                                            .doubleValue())
                                            .toArray()))
                            .toList();
                    String note = measures.stream()
                            .map(measure -> measure.basis() + " "
                                    + Unit.NUMBER.format(
                                            rowsOf(table, measure).value(0, DistributionDataset.DEVIATION),
                                            ZoneOffset.UTC))
                            .collect(Collectors.joining(", ", "Standard deviation in points: ", ""));
                    return new Picture(
                            "Nodes by " + resource.getValue(),
                            note,
                            new Bars(table, NODES, categories, series),
                            measures);
                })
                .toList();
    }

    static List<Picture> overTime(Table table, String basis) {
        List<Measure> measures = Stream.of(Measure.values())
                .filter(measure -> measure.basis().equals(basis))
                .toList();
        List<Picture> pictures = new ArrayList<>();
        List<Series> deviations = new ArrayList<>();
        Column points = new Column("points", "Points", Unit.NUMBER);
        for (Measure measure : measures) {
            Table rows = rowsOf(table, measure);
            Plot plot = Plot.ofColumns(rows, NODES, COLUMNS, Plot.Shape.AREAS);
            pictures.add(picture(
                    "Nodes by " + RESOURCES.get(measure.resource()) + " " + basis,
                    plot.map(series -> shaded(series, plot.series().indexOf(series)))));
            Plot.ofColumns(rows, points, List.of(DistributionDataset.DEVIATION), Plot.Shape.LINES)
                    .series()
                    .forEach(series -> deviations.add(new Series(measure.label(), series.values())));
        }
        Plot stranded = Plot.ofColumns(
                rowsOf(table, measures.getFirst()),
                new Column("cores", "Cores", Unit.COUNT),
                List.of(Stranding.COLUMN),
                Plot.Shape.AREAS);
        pictures.add(picture(
                "Standard deviation, in points",
                new Plot(table, points, stranded.edges(), deviations, Plot.Shape.LINES)));
        pictures.add(picture("Cores stranded by full memory", stranded.map(series -> series.in(Hue.of(Tone.WARNING)))));
        return pictures;
    }

    private static Series shaded(Series series, int bucket) {
        return bucket >= Distribution.BUCKETS
                ? series.in(Hue.of(Tone.NEUTRAL))
                : new Series("P" + bucket, series.values()).in(Hue.ofTenth(bucket));
    }

    private static Picture picture(String heading, Plot plot) {
        return new Picture(heading, "", plot, List.of());
    }

    private static Table rowsOf(Table table, Measure measure) {
        return Filter.apply(Filter.term("measure", measure.id()), table, ZoneOffset.UTC);
    }
}
