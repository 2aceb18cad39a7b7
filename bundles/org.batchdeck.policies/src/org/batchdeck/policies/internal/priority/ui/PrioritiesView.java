package org.batchdeck.policies.internal.priority.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.policies.internal.priority.Breakdown;
import org.batchdeck.policies.internal.priority.PrioritiesDataset;
import org.batchdeck.policies.internal.priority.Waiter;
import org.batchdeck.policies.internal.setting.ui.PolicyEditors;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Latest;
import org.batchdeck.ui.OfferBar;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The waiting jobs with what their priorities are made of, and charts of those that are selected, or else of all. */
public final class PrioritiesView implements RowView {
    private final Desk desk;
    private final Dataset dataset;
    private final Choice as;
    private final Choice by;

    private final DataTable table;

    private final Latest<Breakdown> charting;
    private final Feed<Table> feed;
    private @Nullable Table all;

    @Inject
    public PrioritiesView(Composite parent, Desk desk, Datasets datasets, PolicyEditors editors) {
        this.desk = desk;
        dataset = datasets.get(PrioritiesDataset.ID);
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 3, 5, 4)));
        as = new Choice(bar, desk, "priorities.as", "As ", PrioritiesDataset.AS.choices(), this::reload);
        by = new Choice(bar, desk, "priorities.by", "By ", PrioritiesDataset.BY.choices(), this::reload);
        OfferBar offers = new OfferBar(
                bar, desk.look(), () -> List.of(editors.offer(desk, "Edit Priority…", PolicySections.PRIORITY)));
        offers.update();
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        SashForm halves = new SashForm(pane.content(), SWT.VERTICAL);
        table = new DataTable(halves, desk, dataset.id(), dataset.id(), dataset.presets());

        BreakdownCharts charts = new BreakdownCharts(halves, desk);
        halves.setWeights(3, 2);
        charting = new Latest<>(
                desk,
                frame,
                breakdown -> {
                    halves.setMaximizedControl(breakdown.portions().isEmpty() ? table.control() : null);
                    charts.show(breakdown, PrioritiesDataset.inPercent(request(desk.cluster())));
                },
                fault -> pane.instead().say(Tone.BAD, "This cannot be shown", fault.sentence()));
        feed = pane.feed(dataset.parts(), reader(), Table::notices, rows -> {
            all = rows;
            table.show(rows);
            chart();
        });
        desk.on(Desk.Change.SELECTION, frame, () -> {
            if (frame.isVisible()) {
                chart();
            }
        });
        desk.on(Desk.Change.CLUSTER, frame, () -> {
            all = null;
            charting.abandon();
            offers.update();
            bar.layout(true, true);
        });
    }

    @Override
    public void showRows(String filter) {
        table.reveal(filter);
    }

    @Focus
    public void focus() {
        table.focus();
    }

    private void reload() {
        feed.setReader(reader());
    }

    private Request request(Cluster cluster) {
        return Request.of(cluster, desk.zone()).with(settings());
    }

    private Map<String, String> settings() {
        return Map.of(PrioritiesDataset.AS.id(), as.value(), PrioritiesDataset.BY.id(), by.value());
    }

    private Function<Cluster, Table> reader() {
        Map<String, String> settings = settings();
        return cluster -> dataset.read(Request.of(cluster, desk.zone()).with(settings));
    }

    private void chart() {
        Table rows = desk.selection()
                .filter(selection -> selection.owner() == table)
                .map(Selection::rows)
                .orElse(all);
        boolean fine = PrioritiesDataset.isFine(request(desk.cluster()));
        if (rows != null) {
            charting.run(() -> Breakdown.of(
                    IntStream.range(0, rows.size())
                            .mapToObj(row -> (Waiter) rows.source(row))
                            .toList(),
                    fine));
        }
    }
}
