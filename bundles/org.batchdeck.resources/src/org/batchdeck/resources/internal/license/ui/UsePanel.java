package org.batchdeck.resources.internal.license.ui;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.reporting.Reports;
import org.batchdeck.reporting.ui.ExportReport;
import org.batchdeck.resources.internal.license.LicenseSeriesDataset;
import org.batchdeck.resources.internal.license.LicenseUseDataset;
import org.batchdeck.resources.internal.license.LicensesDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Hue;
import org.batchdeck.ui.chart.Plot;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The use of one licence, or of all, over a period: a chart above the shares of time. */
final class UsePanel {
    private final Desk desk;
    private final Datasets datasets;
    private final Map<String, String> settings;
    private final PeriodChoice period;
    private final Zoom zoom = new Zoom();
    private final TimeChart chart;
    private final DataTable table;
    private final Feed<Use> feed;

    private record Use(Table shares, Plot plot) {}

    /** @param settings name the licence, or nothing for all */
    UsePanel(Composite parent, Desk desk, Datasets datasets, Reports reports, Map<String, String> settings) {
        this.desk = desk;
        this.datasets = datasets;
        this.settings = settings;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 2, 5, 4)));
        period = new PeriodChoice(bar, desk, "licenses.period", this::reload);
        GridDataFactory.swtDefaults()
                .align(SWT.END, SWT.CENTER)
                .grab(true, false)
                .applyTo(Chip.button(
                        bar,
                        desk.look(),
                        "Export Report…",
                        () -> ExportReport.open(
                                bar.getShell(), desk, reports, List.of(LicensesDataset.ID), period.span())));
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        SashForm halves = new SashForm(pane.content(), SWT.VERTICAL);
        chart = new TimeChart(halves, desk, zoom);
        table = new DataTable(
                halves,
                desk,
                LicenseUseDataset.ID,
                LicenseUseDataset.ID + (settings.isEmpty() ? "" : ".one"),
                List.of());
        halves.setWeights(settings.isEmpty() ? 1 : 5, settings.isEmpty() ? 1 : 2);
        feed = pane.feed(Set.of(), reader(), use -> use.shares().notices(), this::show);
    }

    private void reload() {
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Use> reader() {
        PeriodChoice.Span span = period.span();
        return cluster -> {
            Request request = new Request(List.of(cluster), span.period(cluster, desk.zone()), desk.zone(), settings);
            Plot plot = Plot.of(datasets.read(
                    LicenseSeriesDataset.ID,
                    settings.isEmpty() ? request.with(Map.of(LicenseSeriesDataset.METRIC.id(), "use")) : request));
            return new Use(
                    datasets.read(LicenseUseDataset.ID, request),
                    settings.isEmpty()
                            ? plot.as(Plot.Shape.LINES)
                            : plot.as(Plot.Shape.AREAS)
                                    .map(series -> series.name().equals(LicenseSeriesDataset.CONFIGURED)
                                            ? series.asComparison().in(Hue.of(Ink.MUTED))
                                            : series));
        };
    }

    private void show(Use use) {
        boolean some = use.shares().size() > use.plot().series().size() && settings.isEmpty();
        chart.show(
                settings.isEmpty()
                        ? "Share in use"
                                + (some ? ", of the " + use.plot().series().size() + " busiest" : "")
                        : "Licences used and reserved",
                use.plot());
        table.show(use.shares());
    }
}
