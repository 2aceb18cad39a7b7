package org.batchdeck.cli.internal.commands;

import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** {@code batchdeck cluster list}. */
@Component(property = Command.PATH + "=cluster list")
@CommandLine.Command(description = "List the clusters.")
public final class ClusterList implements Command {
    private static final List<Field<Cluster>> FIELDS = List.of(
            Field.of("name", "Name", Unit.TEXT, Cluster::name),
            Field.of(
                    "scheduler",
                    "Scheduler",
                    Unit.TEXT,
                    cluster -> cluster.profile().scheduler()),
            Field.of(
                    "mode",
                    "Mode",
                    Unit.TEXT,
                    cluster -> Words.id(cluster.profile().mode().name())),
            Field.of("ssh", "SSH", Unit.TEXT, cluster -> cluster.profile().ssh()),
            Field.of(
                    "ssh-client",
                    "Client",
                    Unit.TEXT,
                    cluster -> cluster.profile().ssh() == null
                            ? null
                            : cluster.profile().systemSsh() ? "system" : "built-in"),
            Field.of(
                    "bin",
                    "Command folder",
                    Unit.TEXT,
                    cluster -> cluster.profile().bin()),
            Field.of(
                    "setup",
                    "Set-up step",
                    Unit.TEXT,
                    cluster -> cluster.profile().setup()),
            Field.of(
                    "privilege",
                    "Privilege prefix",
                    Unit.TEXT,
                    cluster -> cluster.profile().privilege()),
            Field.of(
                    "file-edits",
                    "File edits",
                    Unit.FLAG,
                    cluster -> cluster.profile().fileEdits()),
            Field.of(
                    "capabilities",
                    "Capabilities",
                    Unit.LIST,
                    cluster -> Stream.of(Capability.values())
                            .filter(cluster::can)
                            .map(capability -> Words.id(capability.name()))
                            .toList()));

    private final Clusters clusters;

    @Activate
    public ClusterList(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public int run(Invocation invocation) {
        invocation.print(
                Table.of(FIELDS, clusters.names().stream().map(clusters::get).toList()));
        return DONE;
    }
}
