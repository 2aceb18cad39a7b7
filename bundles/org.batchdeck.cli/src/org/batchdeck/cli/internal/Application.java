package org.batchdeck.cli.internal;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.osgi.framework.FrameworkUtil;

/** Equinox's entry point. */
public final class Application implements IApplication {

    @Override
    public Object start(IApplicationContext application) {
        // The start script put "=" before each of the user's arguments, to get them past Equinox.
        String[] arguments = Arrays.stream((String[])
                        Objects.requireNonNull(application.getArguments().get(IApplicationContext.APPLICATION_ARGS)))
                .filter(argument -> argument.startsWith("="))
                .map(argument -> argument.substring(1))
                .toArray(String[]::new);
        PrintWriter errors = new PrintWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), StandardCharsets.UTF_8), true);
        Writer results = new BufferedWriter(
                new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8), 1 << 16);
        // Standard output is for results alone, whatever a library prints.
        System.setOut(System.err);
        Thread.setDefaultUncaughtExceptionHandler((thread, defect) ->
                Logger.getLogger(Application.class.getName()).log(Level.SEVERE, thread.getName() + " failed.", defect));
        try {
            return new Launch(FrameworkUtil.getBundle(Application.class).getBundleContext(), results, errors, false)
                    .run(arguments);
        } finally {
            // Whatever still works in the background loses its classes as the bundles stop, and nobody waits for it.
            Thread.setDefaultUncaughtExceptionHandler((thread, cutOff) -> {});
        }
    }

    @Override
    public void stop() {
        // A command has nothing to tidy: whatever it writes appears whole or not at all.
    }
}
