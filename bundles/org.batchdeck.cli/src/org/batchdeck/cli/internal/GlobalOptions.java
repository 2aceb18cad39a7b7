package org.batchdeck.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, before or after its name. */
@CommandLine.Command(
        name = "batchdeck",
        description = "The workbench for batch clusters. With no command, its window opens.")
final class GlobalOptions {
    @Option(
            names = "--home",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "Settings, store and logs; also BATCHDECK_HOME.")
    @Nullable
    Path home;

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "May be repeated. By default the only cluster other than demo, else demo.")
    List<String> clusters = new ArrayList<>();

    @Option(
            names = "--timezone",
            paramLabel = "ZONE",
            scope = ScopeType.INHERIT,
            description = "Of periods and output; for import, of the file's times.")
    @Nullable
    String zone;

    @Option(
            names = "--format",
            paramLabel = "table|csv|json",
            scope = ScopeType.INHERIT,
            description = "How results are printed.")
    String format = "table";

    @Option(
            names = "--at",
            paramLabel = "TIME",
            scope = ScopeType.INHERIT,
            description = "Show a past moment, such as 03:12 or -2h.")
    @Nullable
    String at;

    @Option(names = "--dry-run", scope = ScopeType.INHERIT, description = "Say what would change, and change nothing.")
    boolean dryRun;

    @Option(
            names = "--patch",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Save a change's patch to the scheduler's configuration; with --dry-run, - prints it.")
    @Nullable
    Path patch;

    @Option(
            names = "--logging",
            paramLabel = "[PACKAGE=]LEVEL",
            scope = ScopeType.INHERIT,
            description = "For this run: off, error, warning, info, commands, debug or trace.")
    List<String> logLevels = new ArrayList<>();

    @Option(names = "--yes", scope = ScopeType.INHERIT, description = "Never ask for confirmation.")
    boolean yes;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    /** The home is needed before the commands exist, since they are services that depend on it. */
    static @Nullable Path homeIn(String[] arguments) {
        String home = null;
        for (int at = 0; at < arguments.length && !arguments[at].equals("--"); at++) {
            if (arguments[at].startsWith("--home=")) {
                home = arguments[at].substring("--home=".length());
            } else if (arguments[at].equals("--home") && at + 1 < arguments.length) {
                home = arguments[++at];
            }
        }
        if (home != null && (home.isBlank() || home.startsWith("--"))) {
            throw Fault.badInput("--home needs a folder.");
        }
        return home == null ? null : Path.of(home);
    }
}
