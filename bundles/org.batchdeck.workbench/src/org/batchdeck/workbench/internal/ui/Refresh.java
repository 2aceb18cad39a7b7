package org.batchdeck.workbench.internal.ui;

import org.batchdeck.ui.Desk;
import org.eclipse.e4.core.di.annotations.Execute;

/** Cluster &gt; Refresh. */
public final class Refresh {

    @Execute
    public void execute(Desk desk) {
        desk.cluster().refresh();
        desk.announce(Desk.Change.DATA);
    }
}
