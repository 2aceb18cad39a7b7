package org.batchdeck.cli.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.eclipse.osgi.framework.log.FrameworkLog;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Keeps Java's and Eclipse's logs, with their stack traces, in the home folder and off the terminal. */
final class Logs {
    private static final int BYTES_PER_FILE = 2 << 20;
    private static final int FILES = 3;

    private Logs() {}

    static void sendTo(Home home) {
        Path folder = home.folder("logs");
        try {
            LogManager.getLogManager().reset();
            FileHandler handler = new FileHandler(
                    folder.toString().replace("%", "%%") + "/batchdeck-%u-%g.log", BYTES_PER_FILE, FILES, true);
            handler.setFormatter(new SimpleFormatter());
            Logger.getLogger("").addHandler(handler);
            Logger.getLogger("").setLevel(Level.WARNING);

            File eclipse = folder.resolve("eclipse.log").toFile();
            // Without the property, Eclipse would move its log into the workspace.
            System.setProperty("osgi.logfile", eclipse.toString());
            BundleContext context = FrameworkUtil.getBundle(Logs.class).getBundleContext();
            context.getService(context.getServiceReference(FrameworkLog.class)).setFile(eclipse, true);
        } catch (IOException e) {
            throw Fault.failed("The log in " + folder + " cannot be written", e);
        }
    }
}
