package org.batchdeck.cli.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.text.Words;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Arranges the registered commands under their paths. */
final class CommandTree {
    private CommandTree() {}

    /** Only the commands that the arguments could mean are created, so that one command never starts every bundle. */
    static CommandLine build(GlobalOptions options, BundleContext context, String[] arguments) {
        Map<List<String>, ServiceReference<Command>> registered = registered(context);
        List<String> words = List.of(arguments);
        List<List<String>> meant = registered.keySet().stream()
                .filter(path -> words.contains(path.getFirst()))
                .toList();
        boolean wantsHelp = words.contains("--help") || words.contains("-h");

        CommandLine root = new CommandLine(options);
        Version version = context.getBundle().getVersion();
        root.getCommandSpec()
                .version("Batchdeck " + version.getMajor() + "." + version.getMinor() + "." + version.getMicro());
        if (wantsHelp || words.contains("batch")) {
            root.addSubcommand("batch", new Batch());
        }
        registered.forEach((path, reference) -> {
            if (wantsHelp || meant.contains(path)) {
                add(root, path, Objects.requireNonNull(context.getService(reference), () -> path + " did not start"));
            }
        });
        return root.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30);
    }

    /** What gives each option its present value back. A command that needs no home outlives its line of a batch. */
    static Stream<Runnable> resets(CommandLine line) {
        return Stream.concat(
                line.getCommandSpec().args().stream()
                        .filter(CommandLine.Model.ArgSpec::hasInitialValue)
                        .map(arg -> {
                            Object initial = arg.initialValue();
                            return () -> arg.setValue(initial);
                        }),
                line.getSubcommands().values().stream().flatMap(CommandTree::resets));
    }

    static String explain(CommandLine.ParameterException wrong) {
        String problem = String.valueOf(wrong.getMessage());
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched) {
            String first = unmatched.getUnmatched().getFirst();
            problem = (first.startsWith("-") ? "There is no option " : "There is no command or argument ")
                    + Words.quote(first) + " here";
        }
        return Words.oneLine(problem) + "; see \""
                + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help\".";
    }

    private static void add(CommandLine root, List<String> path, Command command) {
        CommandLine parent = root;
        for (String word : path.subList(0, path.size() - 1)) {
            if (!parent.getSubcommands().containsKey(word)) {
                parent.addSubcommand(word, CommandSpec.create());
            }
            parent = Objects.requireNonNull(parent.getSubcommands().get(word));
        }
        parent.addSubcommand(path.getLast(), command);
        if (path.size() > 1) {
            parent.getCommandSpec()
                    .usageMessage()
                    .description(String.join(", ", parent.getSubcommands().keySet()));
        }
    }

    private static Map<List<String>, ServiceReference<Command>> registered(BundleContext context) {
        Map<List<String>, ServiceReference<Command>> byPath =
                new TreeMap<>(Comparator.comparing(path -> String.join(" ", path)));
        try {
            for (ServiceReference<Command> reference : context.getServiceReferences(Command.class, null)) {
                byPath.put(
                        List.of(String.valueOf(reference.getProperty(Command.PATH))
                                .split(" ")),
                        reference);
            }
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
        return byPath;
    }
}
