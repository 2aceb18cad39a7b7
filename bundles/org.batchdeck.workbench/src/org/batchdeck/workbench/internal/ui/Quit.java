package org.batchdeck.workbench.internal.ui;

import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Desk;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.workbench.IWorkbench;
import org.eclipse.jface.dialogs.MessageDialog;

/** File &gt; Quit. */
public final class Quit {
    @Execute
    public void execute(IWorkbench workbench, Desk desk, Changes changes) {
        if (isAgreed(desk, changes)) {
            workbench.close();
        }
    }

    /** The queues end with the process. */
    static boolean isAgreed(Desk desk, Changes changes) {
        int queued = changes.queued();
        return queued == 0
                || MessageDialog.openConfirm(
                        desk.window(), "Quit", "Quit, and drop " + Words.count(queued, "queued change") + "?");
    }
}
