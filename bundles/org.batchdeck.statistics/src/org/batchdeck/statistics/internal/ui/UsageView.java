package org.batchdeck.statistics.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.reporting.Reports;
import org.batchdeck.reporting.ui.ExportReport;
import org.batchdeck.statistics.internal.ChartDataset;
import org.batchdeck.statistics.internal.UsageDataset;
import org.batchdeck.statistics.internal.UsageSeriesDataset;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.statistics.internal.ui.builder.JobsLink;
import org.batchdeck.statistics.internal.ui.builder.Panel;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.chart.TimeChart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** Usage by account, user or queue over a period: a chart above its table. */
public final class UsageView implements RowView {
    private final Desk desk;
    private final Datasets datasets;
    private final Choice by;
    private final Choice metric;
    private final PeriodChoice period;
    private final Zoom zoom = new Zoom();
    private final Pane pane;
    private final TimeChart chart;
    private final DataTable table;
    private final Feed<Usage> feed;

    private record Usage(Table totals, ChartSpec spec, Panel series) {}

    @Inject
    public UsageView(Composite parent, Desk desk, Datasets datasets, Reports reports) {
        this.desk = desk;
        this.datasets = datasets;
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 4, 5, 4)));
        by = new Choice(bar, desk, "usage.by", "By ", UsageDataset.BY.choices(), this::regroup);
        metric = new Choice(bar, desk, "usage.metric", "Chart of ", UsageSeriesDataset.METRIC.choices(), this::reload);
        period = new PeriodChoice(bar, desk, "usage.period", this::reload);
        Chip report = Chip.button(
                bar,
                desk.look(),
                "Export Report…",
                () -> ExportReport.open(bar.getShell(), desk, reports, List.of(UsageDataset.ID), period.span()));
        GridDataFactory.swtDefaults()
                .align(SWT.END, SWT.CENTER)
                .grab(true, false)
                .applyTo(report);

        pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        SashForm halves = new SashForm(pane.content(), SWT.VERTICAL);
        chart = new TimeChart(halves, desk, zoom);
        table = new DataTable(
                halves,
                desk,
                UsageDataset.ID,
                UsageDataset.ID,
                datasets.get(UsageDataset.ID).presets());
        feed = pane.feed(Set.of(), reader(), usage -> usage.totals().notices(), this::show);
    }

    @Override
    public void showRows(String filter) {
        period.showAll();
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }

    /** The filter names a column that is about to go. */
    private void regroup() {
        table.reveal("");
        reload();
    }

    private void reload() {
        zoom.reset();
        feed.setReader(reader());
    }

    private Function<Cluster, Usage> reader() {
        Map<String, String> rows = Map.of(UsageDataset.BY.id(), by.value());
        Map<String, String> series = Map.of(
                ChartSpec.BY.id(), by.value(), ChartSpec.METRIC.id(), metric.value(), ChartSpec.SHAPE.id(), "column");
        ChartSpec spec = ChartSpec.of(series);
        PeriodChoice.Span span = period.span();
        return cluster -> {
            Request request = new Request(List.of(cluster), span.period(cluster, desk.zone()), desk.zone(), rows);
            return new Usage(
                    datasets.read(UsageDataset.ID, request),
                    spec,
                    Panel.of(spec, datasets.read(ChartDataset.ID, request.with(series)))
                            .getFirst());
        };
    }

    private void show(Usage usage) {
        if (usage.totals().size() == 0) {
            pane.instead()
                    .say(
                            Tone.NEUTRAL,
                            "No usage",
                            desk.cluster().name()
                                    + " has no jobs recorded in this period. Choose another, or load its accounting output with File > Import History.");
        }
        Panel series = usage.series();
        JobsLink jobs = new JobsLink(desk);
        chart.show(series.heading(), series.graphic());
        chart.note(jobs.hint("a bar", usage.spec().metrics()));
        chart.onPick(pick -> jobs.open(series.jobs(pick, desk.zone())));
        table.show(usage.totals());
    }
}
