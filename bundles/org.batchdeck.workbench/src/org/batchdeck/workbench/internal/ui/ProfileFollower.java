package org.batchdeck.workbench.internal.ui;

import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.ui.Desk;
import org.eclipse.swt.widgets.Shell;

/** Keeps the window on its cluster's saved profile, so that a mode set from the command line holds here too. */
record ProfileFollower(Shell shell, Desk desk, Clusters clusters) implements Runnable {
    private static final int PAUSE_MILLIS = 2000;

    @Override
    public void run() {
        if (shell.isDisposed()) {
            return;
        }
        Cluster shown = desk.cluster();
        desk.inBackground(
                shell,
                () -> clusters.find(shown.name())
                        .orElseGet(() -> clusters.get(clusters.names().getFirst())),
                saved -> {
                    if (desk.cluster() == shown && shown.playback().isEmpty() && Frozen.presentOf(shown) != saved) {
                        desk.show(saved);
                    }
                },
                // A profile that is damaged just now leaves the open cluster as it is.
                fault -> {});
        shell.getDisplay().timerExec(PAUSE_MILLIS, this);
    }
}
