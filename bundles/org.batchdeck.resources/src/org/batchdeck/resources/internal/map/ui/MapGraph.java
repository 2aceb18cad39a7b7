package org.batchdeck.resources.internal.map.ui;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Palette;
import org.batchdeck.resources.internal.map.Breakdown;
import org.batchdeck.resources.internal.map.Shade;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.Zoom;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The rim's attribute against the core's, as bars beside the map. Picking a bar selects its nodes. */
final class MapGraph {
    private final Chart chart;
    private @Nullable Breakdown counts;

    MapGraph(Composite parent, Desk desk, Consumer<BitSet> chosen) {
        chart = new Chart(parent, desk, new Zoom());

        chart.onPick(pick -> Optional.ofNullable(counts).ifPresent(shown -> chosen.accept(shown.nodes(pick.spot()))));
    }

    void show(Portrait.Graph graph) {
        counts = graph.counts();
        Table table = graph.counts().table();
        List<Shade> classes = graph.counts().classes();
        List<Series> series = new ArrayList<>();
        for (Shade shade : classes) {
            int column = table.columns().size() - classes.size() + series.size();
            double[] nodes = IntStream.range(0, table.size())
                    .mapToDouble(row -> ((Number) Objects.requireNonNull(table.value(row, column))).doubleValue())
                    .toArray();
            int colour = Palette.LIGHT.series().indexOf(shade.hue().applyAsInt(Palette.LIGHT));
            series.add(new Series(shade.label(), nodes)
                    .in((colour < 0 ? Hue.of(Tone.NEUTRAL) : Hue.of(colour)).faded(Math.max(0.25, shade.strength()))));
        }
        List<String> values = IntStream.range(0, table.size())
                .mapToObj(row -> String.valueOf(table.value(row, 0)))
                .toList();
        chart.note("Nodes by " + graph.against() + ". A click selects a bar's nodes.");
        chart.show(graph.attribute(), new Bars(table, table.columns().get(1), values, series, true));
    }
}
