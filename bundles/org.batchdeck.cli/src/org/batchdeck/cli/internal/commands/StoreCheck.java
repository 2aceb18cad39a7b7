package org.batchdeck.cli.internal.commands;

import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.history.Store;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** {@code batchdeck store check}. */
@Component(property = Command.PATH + "=store check")
@CommandLine.Command(description = "Read all of a cluster's history, and name what is damaged.")
public final class StoreCheck implements Command {
    private final Store store;

    @Activate
    public StoreCheck(@Reference Store store) {
        this.store = store;
    }

    @Override
    public int run(Invocation invocation) {
        int status = DONE;
        for (Cluster cluster : invocation.clusters()) {
            List<String> faults = store.check(cluster.name());
            faults.forEach(invocation::say);
            if (faults.isEmpty()) {
                invocation.say("The history of " + cluster.name() + " is sound.");
            } else {
                status = FAILED;
            }
        }
        return status;
    }
}
