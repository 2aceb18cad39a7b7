package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Undo, from a row of the audit log. */
@Component
public final class AuditActions implements RowActions {
    private final Changes changes;

    @Activate
    public AuditActions(@Reference Changes changes) {
        this.changes = changes;
    }

    @Override
    public String dataset() {
        return AuditLog.ID;
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        Cluster cluster = desk.cluster();
        String id = String.valueOf(rows.value(0, "id"));
        String whyNot = rows.size() > 1
                ? "Select one change."
                : AuditLog.POSSIBLE.equals(rows.value(0, "undo"))
                        ? Changes.locked(cluster).orElse(null)
                        : "This change has no way back, or has been undone already.";
        return List.of(new Offer(
                "Undo…",
                whyNot,
                shell -> new ChangeDialog(desk, changes, cluster)
                        .open(
                                shell,
                                "Undo: " + rows.value(0, "change"),
                                () -> List.of(changes.previewUndo(cluster, id)))));
    }
}
