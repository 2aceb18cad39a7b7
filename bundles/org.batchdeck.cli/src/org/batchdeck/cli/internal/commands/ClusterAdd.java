package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.driver.Profile;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code batchdeck cluster add}. */
@Component(property = Command.PATH + "=cluster add")
@CommandLine.Command(
        description = "Add a cluster whose commands run on this machine.",
        footer = "%nExample: batchdeck cluster add alpha --scheduler slurm")
public final class ClusterAdd implements Command {
    private final Clusters clusters;

    @Parameters(paramLabel = "NAME")
    private String name = "";

    @Option(names = "--scheduler", required = true, paramLabel = "KIND", description = "Such as slurm.")
    private String scheduler = "";

    @Option(
            names = "--bin",
            paramLabel = "DIR",
            description = "The folder of the scheduler's commands, if they are not on the PATH.")
    private @Nullable String bin;

    @Option(names = "--no-check", description = "Add it even though its scheduler does not answer now.")
    private boolean unchecked;

    @Activate
    public ClusterAdd(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public int run(Invocation invocation) {
        Profile profile = new Profile(name, scheduler, bin);
        String found = unchecked ? "" : " (" + clusters.test(profile).software() + ")";
        if (!invocation.dryRun()) {
            clusters.add(profile);
        }
        invocation.say((invocation.dryRun() ? "Would add" : "Added") + " cluster " + name + found + ".");
        return DONE;
    }
}
