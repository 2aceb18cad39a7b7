package org.batchdeck.workload.internal.submit;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.setting.Outline;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code outline} commands. */
public final class OutlineCommands {
    private OutlineCommands() {}

    /** @param content null to remove it */
    private static int change(
            Invocation invocation,
            Changes changes,
            Outlines outlines,
            OutlineName name,
            @Nullable Outline<JobSetting> content) {
        Cluster cluster = invocation.cluster();
        if (name.place() != Place.LOCAL) {
            return ChangeFlow.run(
                    invocation, changes, cluster, List.of(outlines.changeOnCluster(cluster, name, content)));
        }
        if (!invocation.dryRun()) {
            outlines.changeLocal(name, content);
        }
        invocation.say("The outline " + name + (invocation.dryRun() ? " would be " : " has been ")
                + (content == null ? "removed." : "saved."));
        return Command.DONE;
    }

    @Component(service = Command.class, property = Command.PATH + "=outline save")
    @CommandLine.Command(
            description = "Save a job's options under a name, for \"job submit --outline\".",
            abbreviateSynopsis = true)
    public static final class Save extends JobOptions {
        private final Changes changes;

        @Parameters(
                index = "0",
                paramLabel = "NAME",
                description = "Or personal/NAME or shared/NAME, to keep it on the cluster.")
        private String name = "";

        @Parameters(
                index = "1..*",
                paramLabel = "SCRIPT [ARGUMENTS]",
                hideParamSyntax = true,
                description = SCRIPT_HELP)
        private List<String> script = new ArrayList<>();

        @Option(names = "--replace", description = "Overwrite an outline of that name.")
        private boolean replace;

        @Activate
        public Save(@Reference Changes changes, @Reference Outlines outlines) {
            super(outlines);
            this.changes = changes;
        }

        @Override
        public int run(Invocation invocation) {
            OutlineName target = OutlineName.parse(name);
            Outline<JobSetting> content = Outlines.of(typed(invocation, script), ZonedDateTime.now(invocation.zone()));
            outlines()
                    .existing(invocation.cluster(), target)
                    .filter(file -> !replace)
                    .ifPresent(file -> {
                        throw Fault.badInput("There is already " + file.label() + "; --replace overwrites it.");
                    });
            return change(invocation, changes, outlines(), target, content);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=outline remove")
    @CommandLine.Command(description = "Delete an outline.")
    public static final class Remove implements Command {
        private final Changes changes;
        private final Outlines outlines;

        @Parameters(paramLabel = "NAME", description = "As \"show outlines\" lists it.")
        private String name = "";

        @Activate
        public Remove(@Reference Changes changes, @Reference Outlines outlines) {
            this.changes = changes;
            this.outlines = outlines;
        }

        @Override
        public int run(Invocation invocation) {
            // As in saving, a bare name is a local one: it never deletes the team's.
            OutlineFile file =
                    outlines.find(invocation.cluster(), OutlineName.parse(name).toString());
            return change(invocation, changes, outlines, file.name(), null);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=outline folder")
    @CommandLine.Command(description = "Show or choose the folder of a cluster's shared outlines.")
    public static final class Folder implements Command {
        private final Changes changes;
        private final Outlines outlines;

        @Parameters(paramLabel = "PATH", arity = "0..1", description = "On the cluster, where the team can write.")
        private @Nullable String path;

        @Activate
        public Folder(@Reference Changes changes, @Reference Outlines outlines) {
            this.changes = changes;
            this.outlines = outlines;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            if (path != null) {
                return ChangeFlow.run(
                        invocation, changes, cluster, List.of(outlines.choosing(cluster, new SharedFolder(path))));
            }
            invocation.print(Table.of(
                    List.of(Field.of("folder", "Folder", Unit.TEXT, SharedFolder::path)),
                    List.of(outlines.sharedFolder(cluster))));
            return DONE;
        }
    }
}
