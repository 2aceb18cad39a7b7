package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck cluster remove}. */
@Component(property = Command.PATH + "=cluster remove")
@CommandLine.Command(description = "Forget a cluster. Its history stays in the store.")
public final class ClusterRemove implements Command {
    private final Clusters clusters;

    @Parameters(paramLabel = "NAME")
    private String name = "";

    @Activate
    public ClusterRemove(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public int run(Invocation invocation) {
        if (invocation.dryRun()) {
            invocation.say("Would remove cluster " + clusters.get(name).name() + ".");
        } else {
            clusters.remove(name);
            invocation.say("Removed cluster " + name + ". Its history is kept for a cluster of the same name.");
        }
        return DONE;
    }
}
