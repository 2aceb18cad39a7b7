package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Store;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck store undo}. */
@Component(property = Command.PATH + "=store undo")
@CommandLine.Command(
        description = "Take an import out of the history again.",
        footer = "%nExample: batchdeck store undo 3 --cluster alpha")
public final class StoreUndo implements Command {
    private final Store store;

    @Parameters(paramLabel = "IMPORT", description = "An id from \"store imports\".")
    private String id = "";

    @Activate
    public StoreUndo(@Reference Store store) {
        this.store = store;
    }

    @Override
    public int run(Invocation invocation) {
        String cluster = invocation.cluster().name();
        Import chosen = Words.choose("import", id, store.imports(cluster), known -> Integer.toString(known.id()));
        invocation.say(
                invocation.dryRun()
                        ? "Would undo import " + chosen.id() + " of " + String.join(", ", chosen.files()) + "."
                        : chosen.undone(store.undo(cluster, chosen.id())));
        return DONE;
    }
}
