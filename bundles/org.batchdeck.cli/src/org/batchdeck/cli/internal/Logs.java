package org.batchdeck.cli.internal;

import java.io.StringWriter;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.diagnosis.LogFiles;
import org.eclipse.osgi.framework.log.FrameworkLog;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Keeps Java's and Eclipse's logs, with their stack traces, in the home folder and off the terminal. */
final class Logs {
    private Logs() {}

    static void sendTo(Home home) {
        LogManager.getLogManager().reset();
        Logger.getLogger("").setLevel(Level.WARNING);
        LogFiles.start(home, List.of());
        // Without the property, Eclipse would move its log into the workspace.
        System.setProperty(
                "osgi.logfile", home.folder("logs").resolve("eclipse.log").toString());
        BundleContext context = FrameworkUtil.getBundle(Logs.class).getBundleContext();
        context.getService(context.getServiceReference(FrameworkLog.class)).setWriter(new Relay(), false);
    }

    /** Passes on each of Eclipse's entries, without the heading that holds the command line. */
    private static final class Relay extends StringWriter {
        @Override
        public void flush() {
            String text = toString();
            getBuffer().setLength(0);
            int entry = text.indexOf("!ENTRY ");
            int message = text.indexOf("!MESSAGE ", entry);
            if (entry >= 0 && message >= 0) {
                String[] head = text.substring(entry, message).split(" ");
                Level level = switch (head[2]) {
                    case "4" -> Level.SEVERE;
                    case "2" -> Level.WARNING;
                    default -> Level.INFO;
                };
                Logger.getLogger(head[1])
                        .log(
                                level,
                                text.substring(message + "!MESSAGE ".length()).strip());
            }
        }
    }
}
