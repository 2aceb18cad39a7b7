package org.batchdeck.workbench.internal.ui;

import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.ui.Desk;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.swt.widgets.Shell;

/** Cluster &gt; Reconnect: another try after a question was declined or an answer refused. */
public final class Reconnect {

    @Execute
    public void execute(Shell shell, Desk desk, Clusters clusters) {
        String name = desk.cluster().name();
        desk.inBackground(shell, () -> clusters.reconnect(name), desk::show);
    }
}
