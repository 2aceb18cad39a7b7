package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.history.Import;
import org.batchdeck.connector.history.Store;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** {@code batchdeck store imports}. */
@Component(property = Command.PATH + "=store imports")
@CommandLine.Command(description = "List the imports that can be undone.")
public final class StoreImports implements Command {
    private final Store store;

    @Activate
    public StoreImports(@Reference Store store) {
        this.store = store;
    }

    @Override
    public int run(Invocation invocation) {
        invocation.print(
                Table.of(Import.FIELDS, store.imports(invocation.cluster().name())));
        return DONE;
    }
}
