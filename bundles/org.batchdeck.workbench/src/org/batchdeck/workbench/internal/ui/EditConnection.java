package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Edit Connection. */
public final class EditConnection {

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters) {
        Profile old = Frozen.presentOf(desk.cluster()).profile();
        boolean demo = old.name().equals(Clusters.DEMO);
        FormDialog.open(
                shell,
                desk,
                "Edit Connection",
                demo
                        ? "The demo cluster has no setting but its mode."
                        : "How " + old.name() + " is reached. A change to more than the mode is tested first.",
                demo ? List.of(ProfileForm.mode(old)) : ProfileForm.fields(clusters, old),
                "Save",
                (values, progress) -> {
                    Profile profile =
                            demo ? old.with(ProfileForm.mode(values)) : ProfileForm.profile(old.name(), values);
                    if (!profile.differsOnlyInMode(old)) {
                        return ProfileForm.testAndSave(desk, clusters, profile, progress, clusters::edit);
                    }
                    Cluster saved = clusters.edit(profile);
                    return Errand.Result.closing(() -> desk.show(saved));
                });
    }
}
