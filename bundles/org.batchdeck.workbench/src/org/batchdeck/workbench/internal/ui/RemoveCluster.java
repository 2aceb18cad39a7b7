package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Remove Cluster. */
public final class RemoveCluster {

    @CanExecute
    public boolean isRemovable(Desk desk) {
        return !desk.cluster().name().equals(Clusters.DEMO);
    }

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, Changes changes) {
        String name = desk.cluster().name();
        FormDialog.open(
                shell,
                desk,
                "Remove Cluster",
                "Forget how to reach " + name + "? Its history is kept for a cluster of the same name.",
                List.of(),
                "Remove",
                (values, progress) -> {
                    clusters.remove(name);
                    changes.dropQueue(name);
                    Cluster next = clusters.get(clusters.names().getFirst());
                    return Errand.Result.closing(() -> desk.show(next));
                });
    }
}
