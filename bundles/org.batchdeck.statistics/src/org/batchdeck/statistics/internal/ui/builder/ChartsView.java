package org.batchdeck.statistics.internal.ui.builder;

import jakarta.inject.Inject;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.PeriodText;
import org.batchdeck.connector.text.Words;
import org.batchdeck.statistics.internal.ChartDataset;
import org.batchdeck.statistics.internal.chart.ChartRow;
import org.batchdeck.statistics.internal.chart.ChartSpec;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.chart.Chart;
import org.batchdeck.ui.chart.Zoom;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;

/** The chart builder, which starts from a quick or a saved chart. */
public final class ChartsView {
    private final Desk desk;
    private final Datasets datasets;
    private final History history;
    private final JobsLink jobs;
    private final ChartShelf shelf;
    private final PeriodChoice period;
    private final BuilderBar builder;
    private final Zoom zoom = new Zoom();
    private final Composite stack;
    private final List<Chart> charts = new ArrayList<>();
    private final Chip hint;
    private final Feed<Shown> feed;
    private Draft draft;

    private record Shown(String title, ChartSpec spec, String scope, List<Panel> panels, List<Notice> notices) {}

    @Inject
    public ChartsView(Composite parent, Desk desk, Datasets datasets, Documents documents, History history) {
        this.history = history;
        this.desk = desk;
        this.datasets = datasets;
        jobs = new JobsLink(desk);
        draft = Draft.recall(desk.memory());
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 4, 5, 4)));
        shelf = new ChartShelf(bar, desk, documents, this::open);
        period = new PeriodChoice(bar, desk, "chart.period", () -> open(draft));
        GridDataFactory.swtDefaults()
                .align(SWT.END, SWT.CENTER)
                .grab(true, false)
                .applyTo(Chip.button(bar, desk.look(), "Title…", shelf::askForTitle));
        Chip.button(bar, desk.look(), "Save…", shelf::askToSave);
        builder = new BuilderBar(frame, desk, changes -> open(draft.with(changes)));
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        stack = new Composite(pane.content(), SWT.NONE);
        stack.setLayout(new FillLayout(SWT.VERTICAL));
        hint = jobs.hintLine(frame);
        label();
        feed = pane.feed(Set.of(), reader(), Shown::notices, this::show);
    }

    @Focus
    public void focus() {
        (charts.isEmpty() ? stack : charts.getFirst().control()).setFocus();
    }

    private void open(Draft next) {
        draft = next;
        draft.remember(desk.memory());
        label();
        zoom.reset();
        feed.setReader(reader());
    }

    private void label() {
        shelf.show(draft);
        try {
            builder.show(ChartSpec.of(draft.settings()));
        } catch (Fault fromAnotherVersion) {
            // The reader meets the same fault and tells of it; the drop-downs are the way out.
            builder.show(ChartSpec.of(Map.of()));
        }
    }

    private Function<Cluster, Shown> reader() {
        Draft wanted = draft;
        PeriodChoice.Span span = period.span();
        return cluster -> {
            ZoneId zone = desk.zone();
            ChartSpec spec = ChartSpec.of(wanted.settings());
            Period asked = span.period(cluster, zone);
            Table table = datasets.read(ChartDataset.ID, new Request(List.of(cluster), asked, zone, wanted.settings()));
            String scope = Timeframe.of(history, cluster, asked, zone)
                    + ChartRow.previousOf(table)
                            .map(before -> ", against " + PeriodText.of(before, null, zone))
                            .orElse("")
                    + (spec.only().isBlank() ? "" : "; only " + spec.only()) + ".";
            return new Shown(wanted.title(), spec, scope, Panel.of(spec, table), table.notices());
        };
    }

    private void show(Shown shown) {
        List<Panel> panels = shown.panels();
        if (charts.size() != panels.size()) {
            Grids.empty(stack);
            charts.clear();
            panels.forEach(panel -> charts.add(new Chart(stack, desk, zoom, panels.size() > 1)));
            stack.layout(true, true);
        }
        for (int index = 0; index < panels.size(); index++) {
            Panel panel = panels.get(index);
            Chart chart = charts.get(index);
            boolean titled = index == 0 && !shown.title().isEmpty();
            chart.show(titled ? Words.oneLine(shown.title()) : panel.heading(), panel.graphic());
            chart.note((titled ? panel.heading() + ". " : "") + shown.scope());
            chart.onPick(pick -> jobs.open(panel.jobs(pick, desk.zone())));
        }
        hint.text(jobs.hint(
                shown.spec().shape() == ChartSpec.Shape.PIE
                        ? "a slice"
                        : shown.spec().overTime() ? "a step" : "a bar",
                shown.spec().metrics()));
    }
}
