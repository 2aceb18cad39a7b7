package org.batchdeck.workload.internal.reservation.ui;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Workload &gt; New Reservation. */
public final class NewReservation {

    @Execute
    public void execute(Shell shell, Desk desk, Changes changes, Documents documents) {
        ReservationDialogs dialogs = ReservationDialogs.on(desk, changes, documents);
        String whyNot = dialogs.whyNot(ReservationAction.Verb.CREATE);
        if (whyNot == null) {
            dialogs.create(shell);
        } else {
            FormDialog.start(
                    shell,
                    desk,
                    "New Reservation",
                    "On cluster " + desk.cluster().name() + ".",
                    (values, progress) -> new Errand.Result(List.of(whyNot), () -> {}, Map.of()));
        }
    }
}
