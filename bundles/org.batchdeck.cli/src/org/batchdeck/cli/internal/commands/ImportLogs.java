package org.batchdeck.cli.internal.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.LogOptions;
import org.batchdeck.connector.history.ImportOrder;
import org.batchdeck.connector.history.ImportSummary;
import org.batchdeck.connector.history.Importer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code batchdeck import}. */
@Component(property = Command.PATH + "=import")
@CommandLine.Command(
        description = "Load accounting logs into a cluster's history.",
        footer = "%nExample: batchdeck import sacct-2026.txt.gz --cluster alpha --timezone UTC")
public final class ImportLogs implements Command {
    private final Importer importer;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description =
                    "A log, plain or gzip; a folder of logs; a ClusterCockpit job archive; or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private LogOptions logs = new LogOptions();

    @Activate
    public ImportLogs(@Reference Importer importer) {
        this.importer = importer;
    }

    @Override
    public int run(Invocation invocation) {
        if (invocation.clusterNames().size() > 1) {
            throw Fault.badInput("An import goes into one cluster; give --cluster once.");
        }
        String cluster = invocation.clusterNames().stream()
                .findFirst()
                .orElseGet(() -> ImportOrder.clusterFor(invocation.clusters().getFirst()));

        ImportSummary summary = importer.run(logs.order(cluster, files, invocation), invocation::say);

        summary.notes().forEach(invocation::say);
        invocation.print(summary.table());
        if (invocation.dryRun()) {
            invocation.say("This was a dry run: nothing has changed.");
        } else if (summary.kept().id() != 0) {
            invocation.say("To undo: batchdeck store undo " + summary.kept().id() + " --cluster " + summary.cluster());
        }
        return summary.rejected() > 0 ? DONE_WITH_REJECTS : DONE;
    }
}
