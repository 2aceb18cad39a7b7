package org.batchdeck.workload.internal.submit.ui;

import java.util.Map;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.workload.internal.submit.Outlines;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Workload &gt; Submit Job. */
public final class SubmitJob {
    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters, Changes changes, Outlines outlines) {
        new SubmitForm(shell, clusters, outlines, new ChangeDialog(desk, changes, desk.cluster())).open(Map.of());
    }
}
