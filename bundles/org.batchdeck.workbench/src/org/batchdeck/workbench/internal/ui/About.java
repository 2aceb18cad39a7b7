package org.batchdeck.workbench.internal.ui;

import org.batchdeck.connector.Home;
import org.batchdeck.ui.look.Look;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;
import org.osgi.framework.FrameworkUtil;

/** Help &gt; About. */
public final class About {

    @Execute
    public void execute(Shell shell, Home home) {
        String facts = "Batchdeck " + FrameworkUtil.getBundle(About.class).getVersion() + " on Java "
                + Runtime.version() + ".\n\nSettings, history and logs are in " + home.root() + ".";
        MessageDialog.openInformation(shell, "About Batchdeck", Look.literal(facts));
    }
}
