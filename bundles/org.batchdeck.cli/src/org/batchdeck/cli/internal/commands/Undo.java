package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck undo}. */
@Component(property = Command.PATH + "=undo")
@CommandLine.Command(
        description = "Take a change to a cluster back.",
        footer = "%nExample: batchdeck undo 3f9a01c2 --dry-run")
public final class Undo implements Command {
    private final Changes changes;

    @Parameters(
            arity = "0..1",
            paramLabel = "CHANGE",
            description = "An id from \"show audit\". By default the last change.")
    private @Nullable String id;

    @Activate
    public Undo(@Reference Changes changes) {
        this.changes = changes;
    }

    @Override
    public int run(Invocation invocation) {
        return ChangeFlow.undo(invocation, changes, invocation.cluster(), id);
    }
}
