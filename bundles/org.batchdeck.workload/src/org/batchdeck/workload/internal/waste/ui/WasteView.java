package org.batchdeck.workload.internal.waste.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.form.Choice;
import org.batchdeck.ui.form.PeriodChoice;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.batchdeck.workload.internal.waste.WasteDataset;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;

/** Waste by user, account or job name, in a period. */
public final class WasteView {
    private final Desk desk;
    private final Dataset waste;
    private final Choice by;
    private final PeriodChoice period;
    private final DataTable table;
    private final Feed<Table> feed;

    @Inject
    public WasteView(Composite parent, MPart part, Desk desk, Datasets datasets) {
        this.desk = desk;
        waste = datasets.get(WasteDataset.ID);
        Composite frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 2, 5, 4)));
        by = new Choice(bar, desk, "waste.by", "By ", WasteDataset.BY.choices(), this::reread);
        period = new PeriodChoice(bar, desk, "waste", "-30d", this::reread);
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        table = new DataTable(pane.content(), desk, waste.id(), part.getElementId(), waste.presets());
        feed = pane.feed(Set.of(), reader(), Table::notices, table::show);
    }

    @Focus
    public void focus() {
        table.focus();
    }

    private void reread() {
        feed.setReader(reader());
    }

    private Function<Cluster, Table> reader() {
        PeriodChoice.Span span = period.span();
        Map<String, String> settings = Map.of(WasteDataset.BY.id(), by.value());
        return cluster -> waste.read(new Request(
                List.of(Frozen.presentOf(cluster)), span.period(cluster, desk.zone()), desk.zone(), settings));
    }
}
