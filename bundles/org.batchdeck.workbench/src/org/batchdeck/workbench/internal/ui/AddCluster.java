package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Add Cluster. */
public final class AddCluster {

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters) {
        List<FormField> fields = List.of(
                FormField.of(FormField.Kind.TEXT, "name", "Name", "Letters, digits, dots, dashes and underscores.")
                        .mandatory()
                        .checkedBy(name -> new Profile(name, null, null)),
                FormField.of(FormField.Kind.CHOICE, "scheduler", "Scheduler", "The installed drivers.")
                        .offering(clusters.drivers().stream().map(Driver::id).toList())
                        .mandatory(),
                FormField.of(
                        FormField.Kind.FOLDER,
                        "bin",
                        "Command folder",
                        "Leave it empty if the scheduler's commands are on the PATH."));
        FormDialog.open(
                shell,
                desk,
                "Add Cluster",
                "Watch a cluster whose commands run on this machine.",
                fields,
                "Test and Add",
                (values, progress) -> {
                    Profile profile = new Profile(
                            values.text("name"),
                            values.text("scheduler"),
                            values.optional("bin").orElse(null));
                    progress.at("Asking the scheduler…");
                    clusters.test(profile);
                    progress.committing("Saving…");
                    Cluster added = clusters.add(profile);
                    return Errand.Result.closing(() -> desk.show(added));
                });
    }
}
