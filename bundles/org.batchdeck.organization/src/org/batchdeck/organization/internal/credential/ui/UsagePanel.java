package org.batchdeck.organization.internal.credential.ui;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.organization.internal.credential.UsageDatasets;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** One credential's share and cores over time, above a table of it and its siblings. */
final class UsagePanel {
    private final Desk desk;
    private final Datasets datasets;
    private final Subject subject;
    private final PeriodChoice period;
    private final Zoom zoom = new Zoom();
    private final TimeChart shares;
    private final TimeChart cores;
    private final DataTable table;
    private final Feed<Found> feed;

    private record Found(Table siblings, Table series) {}

    UsagePanel(Composite parent, Desk desk, Datasets datasets, Subject subject) {
        this.desk = desk;
        this.datasets = datasets;
        this.subject = subject;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        period = new PeriodChoice(
                Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 1, 5, 4))), desk, "credential.period", this::reload);
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        SashForm halves = new SashForm(pane.content(), SWT.VERTICAL);
        SashForm charts = new SashForm(halves, SWT.HORIZONTAL);
        shares = new TimeChart(charts, desk, zoom);
        cores = new TimeChart(charts, desk, zoom);
        table = new DataTable(
                halves,
                desk,
                CredentialsDataset.ID,
                UsageDatasets.SHARES,
                datasets.get(UsageDatasets.SHARES).presets());
        halves.setWeights(3, 2);
        feed = pane.feed(Set.of(Part.JOBS), reader(), found -> found.siblings().notices(), this::show);
    }

    private void reload() {
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Found> reader() {
        PeriodChoice.Span span = period.span();
        return cluster -> {
            Request request =
                    new Request(List.of(cluster), span.period(cluster, desk.zone()), desk.zone(), subject.settings());
            return new Found(
                    datasets.read(UsageDatasets.SHARES, request), datasets.read(UsageDatasets.SERIES, request));
        };
    }

    private void show(Found found) {
        Table series = found.series();
        List<Column> ratios = series.columns().stream()
                .filter(column -> column.unit() == Unit.RATIO)
                .toList();
        shares.show(
                "Share among its siblings",
                Plot.ofColumns(
                                series,
                                new Column("share", "Share", Unit.RATIO),
                                ratios.stream().map(Column::id).toList(),
                                Plot.Shape.LINES)
                        .map(one -> one.name().equals(UsageDatasets.TARGET)
                                ? one.asComparison().in(Hue.of(Ink.TEXT))
                                : one));
        cores.show(
                "Cores allocated and used",
                Plot.ofColumns(
                        series,
                        new Column("cores", "Cores", Unit.NUMBER),
                        List.of("allocated", "used"),
                        Plot.Shape.LINES));
        table.show(found.siblings());
    }
}
