package org.batchdeck.cli.internal.commands;

import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.driver.Profile;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code batchdeck cluster add}. */
@Component(property = Command.PATH + "=cluster add")
@CommandLine.Command(
        description = "Add a cluster, whose commands run on this machine or over SSH.",
        footer = "%nExample: batchdeck cluster add alpha --ssh me@login.example.org --privilege sudo")
public final class ClusterAdd implements Command {
    private final Clusters clusters;

    @Parameters(paramLabel = "NAME")
    private String name = "";

    @Mixin
    private ProfileOptions options = new ProfileOptions();

    @Activate
    public ClusterAdd(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public int run(Invocation invocation) {
        Profile profile = clusters.admit(options.appliedTo(new Profile(name, null, null)));
        String found = options.check(clusters, profile, invocation.dryRun() ? unsaved -> {} : clusters::add);
        invocation.say((invocation.dryRun() ? "Would add" : "Added") + " cluster " + name + found + ".");
        return DONE;
    }
}
