package org.batchdeck.connector.command;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The workbench, which the command line opens when it is given no command. */
public interface Desktop {

    /**
     * Shows the window until it is closed. Called on the process's main thread.
     *
     * @param cluster the one to show first; null for the one that the preferences name
     * @param zone null for that of the preferences
     */
    void open(@Nullable String cluster, @Nullable ZoneId zone);
}
