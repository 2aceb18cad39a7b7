package org.batchdeck.cli.internal.commands;

import java.util.function.Consumer;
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

/** {@code batchdeck cluster edit}. */
@Component(property = Command.PATH + "=cluster edit")
@CommandLine.Command(
        description = "Change how a cluster is reached, or its mode. An empty value clears a setting.",
        footer = "%nExample: batchdeck cluster edit alpha --mode read-only")
public final class ClusterEdit implements Command {
    private final Clusters clusters;

    @Parameters(paramLabel = "NAME")
    private String name = "";

    @Mixin
    private ProfileOptions options = new ProfileOptions();

    @Activate
    public ClusterEdit(@Reference Clusters clusters) {
        this.clusters = clusters;
    }

    @Override
    public int run(Invocation invocation) {
        Profile old = clusters.get(name).profile();
        Profile profile = options.appliedTo(old);
        if (profile.equals(old)) {
            invocation.say("Cluster " + old.name() + " is unchanged.");
            return DONE;
        }
        Consumer<Profile> save = invocation.dryRun() ? unsaved -> {} : clusters::edit;
        String found = "";
        if (profile.differsOnlyInMode(old)) {
            save.accept(profile);
        } else {
            found = options.check(clusters, profile, save);
        }
        invocation.say((invocation.dryRun() ? "Would change" : "Changed") + " cluster " + old.name() + found + ".");
        return DONE;
    }
}
