package org.batchdeck.resources.internal.control.ui;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.Control;
import org.batchdeck.resources.internal.control.Controls;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.EntityEditor;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;

/** The buttons of the Scheduler view. */
record SchedulerOffers(Desk desk, Editors editors, Controls controls) {
    private static final String HOST = "host";

    List<RowActions.Offer> all() {
        Editing editing = editors.of(controls.cluster(), Equipment.SCHEDULER, List.of());
        return List.of(
                offer("Pause", SchedulerAction.Verb.PAUSE),
                offer("Resume", SchedulerAction.Verb.RESUME),
                offer("Reconfigure", SchedulerAction.Verb.RECONFIGURE),
                offer("Rotate Log", SchedulerAction.Verb.ROTATE_LOG),
                offer("Take Over", SchedulerAction.Verb.TAKE_OVER),
                offer("Shut Down", SchedulerAction.Verb.SHUT_DOWN),
                new RowActions.Offer(
                        "Edit Settings…",
                        editing.whyNot(EditAction.Verb.MODIFY).orElse(null),
                        shell -> new EntityEditor(desk, editors.changes(), editing)
                                .modify(shell, List.of(Control.SCHEDULER))));
    }

    private RowActions.Offer offer(String label, SchedulerAction.Verb verb) {
        return new RowActions.Offer(label, controls.whyNot(verb).orElse(null), shell -> {
            ChangeDialog dialog = new ChangeDialog(desk, editors.changes(), controls.cluster());
            String title = new SchedulerAction(verb, "").describe();
            if (verb == SchedulerAction.Verb.TAKE_OVER && controls.backups().size() > 1) {
                FormDialog.open(
                        shell,
                        desk,
                        title,
                        "On cluster " + controls.cluster().name() + ".",
                        List.of(FormField.of(
                                        FormField.Kind.CHOICE,
                                        HOST,
                                        "Controller",
                                        "The backup that is to be in charge.")
                                .offering(controls.backups())),
                        "Continue",
                        (values, progress) -> dialog.plan(actions(verb, values.text(HOST)), progress));
            } else {
                dialog.open(
                        shell, title, () -> List.of(editors.changes().preview(controls.cluster(), actions(verb, ""))));
            }
        });
    }

    private List<Action> actions(SchedulerAction.Verb verb, String host) {
        Controls now = Controls.fresh(editors.documents(), controls.cluster(), verb);
        now.whyNot(verb).ifPresent(why -> {
            throw Fault.failed(why);
        });
        return now.actions(verb, host);
    }
}
