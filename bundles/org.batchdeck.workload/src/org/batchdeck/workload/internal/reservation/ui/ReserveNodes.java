package org.batchdeck.workload.internal.reservation.ui;

import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers to reserve the selected nodes, wherever they are shown. */
@Component
public final class ReserveNodes implements RowActions {
    private final Changes changes;
    private final Documents documents;

    @Activate
    public ReserveNodes(@Reference Changes changes, @Reference Documents documents) {
        this.changes = changes;
        this.documents = documents;
    }

    @Override
    public String dataset() {
        return "nodes";
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        ReservationDialogs dialogs = ReservationDialogs.on(desk, changes, documents);
        return List.of(new Offer(
                "Reserve…",
                dialogs.whyNot(ReservationAction.Verb.CREATE),
                shell -> dialogs.reserve(
                        shell,
                        HostList.compress(IntStream.range(0, rows.size())
                                .mapToObj(row -> String.valueOf(rows.value(row, "name")))
                                .sorted(NaturalOrder::compare)
                                .toList()))));
    }
}
