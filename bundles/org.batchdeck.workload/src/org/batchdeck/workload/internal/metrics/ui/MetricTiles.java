package org.batchdeck.workload.internal.metrics.ui;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.Wall;
import org.batchdeck.workload.internal.metrics.Picture;
import org.batchdeck.workload.internal.metrics.Trace;

/** Makes charts of a {@link Picture}. */
final class MetricTiles {
    private MetricTiles() {}

    static List<Wall.Tile> of(Picture picture) {
        List<Plot.Flag> flags = picture.events().stream()
                .map(event -> new Plot.Flag(event.label(), event.time()))
                .toList();
        return picture.panels().stream()
                .map(panel -> panel.blank()
                        ? new Wall.Tile(panel.heading(), "It is 0 in every sample.", null)
                        : new Wall.Tile(panel.heading(), panel.note(), plot(panel, picture.other() != null, flags)))
                .toList();
    }

    private static Plot plot(Picture.Panel panel, boolean compared, List<Plot.Flag> flags) {
        long[] edges = Trace.edgesOf(panel.traces());
        Unit unit = panel.gauge().unit();
        List<Series> all = new ArrayList<>();
        List<Field<Integer>> fields = new ArrayList<>(List.of(
                Field.<Integer>of("from", "From", Unit.TIME, at -> Instant.ofEpochSecond(edges[at])),
                Field.<Integer>of("to", "To", Unit.TIME, at -> Instant.ofEpochSecond(edges[at + 1]))));
        for (Trace trace : panel.traces()) {
            double[] values = trace.over(edges);
            Series series = new Series(trace.name(), values).in(Hue.of(trace.colour()));
            all.add(
                    trace.role() == Trace.Role.USE
                            ? series
                            : (compared ? series : series.in(Hue.of(Tone.NEUTRAL))).asComparison());
            fields.add(Field.of(trace.name(), trace.name(), unit, at -> Double.isNaN(values[at]) ? null : values[at]));
        }
        Table source =
                Table.of(fields, IntStream.range(0, edges.length - 1).boxed().toList());
        return new Plot(
                source, new Column(panel.gauge().id(), panel.heading(), unit), edges, all, Plot.Shape.LINES, flags);
    }
}
