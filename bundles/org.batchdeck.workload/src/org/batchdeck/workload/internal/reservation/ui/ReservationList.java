package org.batchdeck.workload.internal.reservation.ui;

import jakarta.inject.Inject;
import java.util.Objects;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.RowView;
import org.batchdeck.ui.table.DataTable;
import org.batchdeck.workload.internal.reservation.RecurringDataset;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;

/** One dataset of reservations in a table, which offers a new reservation while it is empty. */
public final class ReservationList implements RowView {

    private final DataTable table;

    @Inject
    public ReservationList(
            Composite parent, MPart part, Desk desk, Datasets datasets, Changes changes, Documents documents) {
        Dataset dataset = datasets.get(String.valueOf(part.getProperties().get(DATASET)));
        Pane pane = new Pane(parent, desk);
        table = new DataTable(pane.content(), desk, dataset.id(), part.getElementId(), dataset.presets());
        pane.feed(dataset.parts(), cluster -> dataset.read(Request.of(cluster, desk.zone())), Table::notices, rows -> {
            table.show(rows);
            // A stale or partial list that is empty proves nothing, and must keep its notice.
            if (rows.size() == 0 && rows.notices().stream().allMatch(notice -> notice.kind() == Notice.Kind.DEMO)) {
                ReservationDialogs dialogs = ReservationDialogs.on(desk, changes, documents);
                String whyNot = dialogs.whyNot(ReservationAction.Verb.CREATE);
                pane.instead()
                        .say(
                                Tone.NEUTRAL,
                                dataset.id().equals(RecurringDataset.ID)
                                        ? "No recurring reservations"
                                        : "No reservations",
                                Objects.requireNonNullElse(
                                        whyNot,
                                        "A reservation sets nodes aside for maintenance, a course or a project."))
                        .offer("New Reservation…", whyNot != null ? null : () -> dialogs.create(parent.getShell()));
            }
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
}
