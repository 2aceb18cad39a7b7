package org.batchdeck.cli.internal;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Desktop;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.diagnosis.LogFiles;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.recording.Past;
import org.batchdeck.connector.transport.Transports;
import org.eclipse.core.runtime.Platform;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import picocli.CommandLine;

/**
 * One command line, from its arguments to its exit status.
 *
 * @param batched whether it is a line of a {@link Batch}
 */
record Launch(BundleContext context, Writer results, PrintWriter errors, boolean batched) {
    int run(String[] arguments) {
        try {
            return dispatch(arguments);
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

    private int dispatch(String[] arguments) {
        Home home = Home.open(GlobalOptions.homeIn(arguments));
        Logs.sendTo(home);
        ServiceRegistration<Home> opened = context.registerService(Home.class, home, null);
        try {
            return dispatch(arguments, home, opened);
        } finally {
            // All else depends on the home, so the next command starts as a new process would.
            if (batched) {
                opened.unregister();
            }
        }
    }

    private int dispatch(String[] arguments, Home home, ServiceRegistration<Home> opened) {

        GlobalOptions options = new GlobalOptions();
        CommandLine line = CommandTree.build(options, context, arguments).setOut(new PrintWriter(results, true));
        List<Runnable> resets = batched ? CommandTree.resets(line).toList() : List.of();
        try {
            return execute(line.parseArgs(arguments), options, home, opened);
        } finally {
            resets.forEach(Runnable::run);
        }
    }

    private int execute(
            CommandLine.ParseResult parsed, GlobalOptions options, Home home, ServiceRegistration<Home> opened) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return Command.DONE;
        }
        if (!options.logLevels.isEmpty()) {
            LogFiles.start(home, options.logLevels);
        }
        LogLevel.DEBUG.log(
                Launch.class,
                () -> "Running "
                        + parsed.asCommandLineList().getLast().getCommandSpec().qualifiedName());
        Invocation invocation = new Terminal(
                options, () -> service(context, Clusters.class), () -> service(context, Past.class), results, errors);
        if (!batched) {
            useWorkspace(home.folder("workspace"));
        }
        CommandLine chosen = parsed.asCommandLineList().getLast();
        if (options.at != null && !(chosen.getCommand() instanceof Command command && command.showsThePast())) {
            throw Fault.badInput("--at does not apply here; it is for show, job show, job explain and report export.");
        }
        if (chosen.getCommand() instanceof Command command) {
            ConsolePrompter.ifAny().ifPresent(service(context, Transports.class)::askThrough);
            return command.run(invocation);
        }
        if (batched && (chosen.getCommand() instanceof Batch || !parsed.hasSubcommand())) {
            throw Fault.badInput("Each line of a batch needs a command other than batch.");
        }
        if (chosen.getCommand() instanceof Batch batch) {
            opened.unregister();
            return batch.serve(context, home, results);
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
