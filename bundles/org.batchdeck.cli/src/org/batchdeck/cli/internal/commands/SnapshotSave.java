package org.batchdeck.cli.internal.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck snapshot save}. */
@Component(property = Command.PATH + "=snapshot save")
@CommandLine.Command(
        description = "Write the cluster's present state to a file.",
        footer = "%nExample: batchdeck snapshot save alpha.json --anonymize")
public final class SnapshotSave implements Command {
    @Parameters(paramLabel = "FILE")
    private Path file = Path.of("");

    @Option(names = "--anonymize", description = "Replace every name, and leave out all free text.")
    private boolean anonymize;

    @Override
    public int run(Invocation invocation) {
        if (Files.exists(file) && !invocation.yes()) {
            throw Fault.badInput(file + " exists already; --yes replaces it.");
        }
        SavedSnapshot saved = SavedSnapshot.of(invocation.cluster());
        if (!invocation.dryRun()) {
            (anonymize ? saved.anonymized() : saved).write(file);
        }
        invocation.say((invocation.dryRun() ? "Would write " : "Wrote ") + file + ".");
        return DONE;
    }
}
