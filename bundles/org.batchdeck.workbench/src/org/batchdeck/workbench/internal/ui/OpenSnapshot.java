package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.snapshot.SnapshotDriver;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** File &gt; Open Snapshot. */
public final class OpenSnapshot {

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, SnapshotDriver snapshots) {
        List<FormField> fields = List.of(
                file(),
                FormField.of(
                                FormField.Kind.TEXT,
                                "name",
                                "Name",
                                "It is listed among the clusters until you remove it.")
                        .startingAs("snapshot")
                        .mandatory()
                        .checkedBy(name -> new Profile(name, null, null)));
        FormDialog.open(
                shell,
                desk,
                "Open Snapshot",
                "Look at a saved state, read-only.",
                fields,
                "Open",
                (values, progress) -> add(desk, clusters, snapshots, values, progress));
    }

    static FormField file() {
        return FormField.of(FormField.Kind.FILE_TO_READ, "file", "File", "One that Save Snapshot wrote.")
                .mandatory();
    }

    static Errand.Result add(
            Desk desk, Clusters clusters, SnapshotDriver snapshots, FormValues values, Errand.Progress progress) {
        progress.committing("Reading…");
        Cluster added = snapshots.add(clusters, values.text("name"), values.path("file"));
        return Errand.Result.closing(() -> desk.show(added));
    }
}
