package org.batchdeck.cli.internal.commands;

import java.nio.file.Path;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.snapshot.SavedSnapshot;
import org.batchdeck.connector.snapshot.SnapshotDriver;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck snapshot open}. */
@Component(property = Command.PATH + "=snapshot open")
@CommandLine.Command(
        description = "Add a saved snapshot as a read-only cluster.",
        footer = "%nExample: batchdeck snapshot open alpha.json tuesday")
public final class SnapshotOpen implements Command {
    private final Clusters clusters;
    private final SnapshotDriver snapshots;

    @Parameters(index = "0", paramLabel = "FILE")
    private Path file = Path.of("");

    @Parameters(index = "1", paramLabel = "NAME", description = "For the new cluster.")
    private String name = "";

    @Activate
    public SnapshotOpen(@Reference Clusters clusters, @Reference SnapshotDriver snapshots) {
        this.clusters = clusters;
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation invocation) {
        if (invocation.dryRun()) {
            SavedSnapshot.read(file);
        } else {
            snapshots.add(clusters, name, file);
        }
        invocation.say((invocation.dryRun() ? "Would add" : "Added") + " cluster " + name + ".");
        return DONE;
    }
}
