package org.batchdeck.resources.internal.map;

import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.document.Documents;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck node racks}. */
@Component(property = Command.PATH + "=node racks")
@CommandLine.Command(
        description = "Read the nodes' racks, slots and sizes from a CSV file.",
        footer = "%nThe heading is node,rack,slot,size. A host list fills the slots upwards from the one given."
                + " --dry-run lists the differences.%nExample: batchdeck node racks room.csv")
public final class RacksCommand implements Command {
    private static final int MOST_LINES = 40;

    private final Changes changes;
    private final Documents documents;

    @Parameters(index = "0", paramLabel = "FILE")
    private Path file = Path.of("");

    @Activate
    public RacksCommand(@Reference Changes changes, @Reference Documents documents) {
        this.changes = changes;
        this.documents = documents;
    }

    @Override
    public int run(Invocation invocation) {
        Cluster cluster = invocation.cluster();
        RackImport read = RackImport.read(file, cluster, documents);
        read.rejects().forEach(reject -> invocation.say(file + ", l" + reject.substring(1)));
        read.summary().forEach(invocation::say);
        int status = DONE;
        if (invocation.dryRun()) {
            invocation.print(read.differences().noting(cluster.notices()));
        } else {
            List<String> moves = read.described();
            moves.stream().limit(MOST_LINES).forEach(invocation::say);
            if (moves.size() > MOST_LINES) {
                invocation.say("There are more; --dry-run lists them all.");
            }
            status = read.action(documents, cluster)
                    .map(action -> ChangeFlow.run(invocation, changes, cluster, List.of(action)))
                    .orElse(DONE);
        }
        return status == DONE && !read.rejects().isEmpty() ? DONE_WITH_REJECTS : status;
    }
}
