package org.batchdeck.policies.internal.share.ui;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Bars;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Series;
import org.batchdeck.ui.chart.Zoom;
import org.eclipse.swt.widgets.Composite;

/** Target against usage, for the accounts and for the users; those that have used most come first. */
final class ShareCharts {
    private static final Column PART = new Column("part", "Of the cluster", Unit.RATIO);
    private static final List<String> KINDS = List.of(Credential.ACCOUNT, Credential.USER);

    private ShareCharts() {}

    static void create(Composite parent, Desk desk, Dataset shares) {
        Pane pane = new Pane(parent, desk);
        List<Chart> charts = KINDS.stream()
                .map(kind -> new Chart(pane.content(), desk, new Zoom()))
                .toList();
        pane.feed(
                shares.parts(),
                cluster -> KINDS.stream()
                        .map(kind -> barsOf(
                                shares.read(Request.of(cluster, desk.zone()).with(Map.of("kind", kind)))))
                        .toList(),
                all -> all.getFirst().source().notices(),
                all -> IntStream.range(0, KINDS.size())
                        .forEach(at -> charts.get(at).show("Target and usage by " + KINDS.get(at), all.get(at))));
    }

    private static Bars barsOf(Table shares) {
        Table rows = Sorting.parse("-usage").apply(shares);
        return new Bars(
                rows,
                PART,
                IntStream.range(0, rows.size())
                        .mapToObj(row -> String.valueOf(rows.value(row, 0)).split(" ", 2)[1])
                        .toList(),
                List.of(series(rows, "target"), series(rows, "usage")));
    }

    private static Series series(Table rows, String id) {
        int column = rows.indexOf(id);
        return new Series(
                rows.columns().get(column).label(),
                IntStream.range(0, rows.size())
                        .mapToDouble(row -> rows.value(row, column) instanceof Double part ? part : Double.NaN)
                        .toArray());
    }
}
