package org.batchdeck.workbench.internal.ui;

import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.ui.workbench.IWorkbench;

/** File &gt; Quit. */
public final class Quit {

    @Execute
    public void execute(IWorkbench workbench) {
        workbench.close();
    }
}
