package org.batchdeck.workbench.internal.ui;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Add Cluster. */
public final class AddCluster {

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters) {
        List<FormField> fields = new ArrayList<>(ProfileForm.fields(clusters, new Profile("new", null, null)));
        fields.addFirst(
                FormField.of(FormField.Kind.TEXT, "name", "Name", "Letters, digits, dots, dashes and underscores.")
                        .mandatory()
                        .checkedBy(name -> new Profile(name, null, null)));
        FormDialog.open(
                shell,
                desk,
                "Add Cluster",
                "Say where the scheduler's commands run. It is added once it answers.",
                fields,
                "Test and Add",
                (values, progress) -> ProfileForm.testAndSave(
                        desk,
                        clusters,
                        clusters.admit(ProfileForm.profile(values.text("name"), values)),
                        progress,
                        clusters::add));
    }
}
