package org.batchdeck.cli.internal;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Desktop;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.connector.transport.Transports;
import org.eclipse.core.runtime.Platform;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import picocli.CommandLine;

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
        try {
            return run(arguments, results, errors);
        } catch (CommandLine.ParameterException e) {
            errors.println(CommandTree.explain(e));
            return Command.WRONG_USE;
        } catch (OutOfMemoryError e) {
            errors.println("Batchdeck ran out of memory; allow more with BATCHDECK_JAVA_OPTIONS=-Xmx8g.");
            return Command.FAILED;
        } catch (RuntimeException | LinkageError e) {
            Fault fault = Fault.of(e);
            errors.println(fault.sentence());
            return fault.isBadInput() ? Command.WRONG_USE : Command.FAILED;
        }
    }

    @Override
    public void stop() {
        // A command has nothing to tidy: whatever it writes appears whole or not at all.
    }

    private int run(String[] arguments, Writer results, PrintWriter errors) {
        BundleContext context = FrameworkUtil.getBundle(Application.class).getBundleContext();
        Home home = Home.open(GlobalOptions.homeIn(arguments));
        Logs.sendTo(home);
        context.registerService(Home.class, home, null);

        GlobalOptions options = new GlobalOptions();
        CommandLine line = CommandTree.build(options, context, arguments).setOut(new PrintWriter(results, true));
        CommandLine.ParseResult parsed = line.parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return Command.DONE;
        }
        Invocation invocation = new Terminal(
                options, () -> service(context, Clusters.class), () -> service(context, Past.class), results, errors);
        useWorkspace(home.folder("workspace"));
        CommandLine chosen = parsed.asCommandLineList().getLast();
        if (options.at != null && !(chosen.getCommand() instanceof Command command && command.showsThePast())) {
            throw Fault.badInput("--at does not apply here; it is for show, job show and report export.");
        }
        if (chosen.getCommand() instanceof Command command) {
            ConsolePrompter.ifAny().ifPresent(service(context, Transports.class)::askThrough);
            return command.run(invocation);
        }
        if (parsed.hasSubcommand()) {
            throw Fault.badInput(chosen.getCommandSpec().qualifiedName() + " needs one of: "
                    + String.join(", ", chosen.getSubcommands().keySet()) + ".");
        }
        String cluster = invocation.clusterNames().isEmpty()
                ? null
                : invocation.clusters().getFirst().name();
        service(context, Transports.class).postponeQuestions();
        service(context, Desktop.class).open(cluster, invocation.givenZone().orElse(null));
        return Command.DONE;
    }

    /** Eclipse's libraries want a workspace, though Batchdeck keeps nothing in it; so all processes share one, unlocked. */
    @SuppressWarnings("deprecation") // Equinox wants the path unescaped, which no URI gives
    private static void useWorkspace(Path folder) {
        try {
            Platform.getInstanceLocation().set(new URL("file", null, folder + "/"), false);
        } catch (IOException e) {
            throw Fault.failed(folder + " cannot be used", e);
        }
    }

    private static <T> T service(BundleContext context, Class<T> type) {
        return Optional.ofNullable(context.getServiceReference(type))
                .map(context::getService)
                .orElseThrow(() -> Fault.failed("A part of Batchdeck (" + type.getSimpleName()
                        + ") did not start; the log in the home folder says why."));
    }
}
