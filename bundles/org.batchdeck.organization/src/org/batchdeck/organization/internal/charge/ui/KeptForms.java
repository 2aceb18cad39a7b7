package org.batchdeck.organization.internal.charge.ui;

import java.util.List;
import java.util.function.Function;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions.Offer;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;

/** Offers a form that leads to one change of what Batchdeck keeps. */
record KeptForms(Desk desk, Changes changes) {
    /** @param action runs in the background */
    Offer offer(
            String label, String title, String purpose, List<FormField> fields, Function<FormValues, Action> action) {
        Cluster cluster = desk.cluster();
        return new Offer(
                label,
                Changes.locked(cluster).orElse(null),
                shell -> open(shell, cluster, title, purpose, fields, action));
    }

    /** For a form that starts from something that must be read first. */
    <T> Offer offerAfter(String label, Function<Cluster, T> read, Function<T, Offer> then) {
        Cluster cluster = desk.cluster();
        return new Offer(
                label,
                Changes.locked(cluster).orElse(null),
                shell -> desk.inBackground(shell, () -> read.apply(cluster), found -> {
                    if (desk.cluster().name().equals(cluster.name())) {
                        then.apply(found).action().accept(shell);
                    }
                }));
    }

    private void open(
            Shell shell,
            Cluster cluster,
            String title,
            String purpose,
            List<FormField> fields,
            Function<FormValues, Action> action) {
        FormDialog.open(
                shell,
                desk,
                title,
                purpose,
                fields,
                "Preview",
                (values, progress) ->
                        new ChangeDialog(desk, changes, cluster).plan(List.of(action.apply(values)), progress));
    }
}
