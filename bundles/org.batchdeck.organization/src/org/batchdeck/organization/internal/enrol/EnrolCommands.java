package org.batchdeck.organization.internal.enrol;

import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.List;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The commands that bring many people in. */
public final class EnrolCommands {
    private EnrolCommands() {}

    @Component(property = Command.PATH + "=credential new-group")
    @CommandLine.Command(
            description = "Create an account with its users, share, QoS, queues and budget, in one change.",
            footer =
                    "%nExample: batchdeck credential new-group optics --parent physics --users ana,bo --share 5 --queues long --budget 20000")
    public static final class Group implements Command {
        private final Editors editors;
        private final SettingOptions<GroupSetting> options = new SettingOptions<>();

        @Parameters(index = "0", paramLabel = "ACCOUNT")
        private String name = "";

        @Activate
        public Group(@Reference Editors editors) {
            this.editors = editors;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(GroupSetting.values()));
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            NewGroup.Steps steps =
                    new NewGroup(editors, cluster).plan(name, options.typed(), ZonedDateTime.now(invocation.zone()));
            steps.remarks().forEach(invocation::say);
            return ChangeFlow.run(invocation, editors.changes(), cluster, steps.actions());
        }
    }

    @Component(property = Command.PATH + "=credential import")
    @CommandLine.Command(
            description = "Add or update many users from a CSV file.",
            footer =
                    "%nThe heading has user, and any of a user's settings. The column account adds to a user's accounts. An empty cell changes nothing,"
                            + " and (none) unsets. --dry-run lists the differences, and with --commands what would run.%nExample: batchdeck credential import students.csv")
    public static final class Users implements Command {
        private static final int MOST_LINES = 40;

        private final Editors editors;

        @Parameters(index = "0", paramLabel = "FILE")
        private Path file = Path.of("");

        @CommandLine.Option(
                names = "--commands",
                description = "With --dry-run, print the commands in place of the differences.")
        private boolean commands;

        @Activate
        public Users(@Reference Editors editors) {
            this.editors = editors;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            UserImport read = UserImport.read(file, editors, cluster, invocation.zone());
            read.rejects().forEach(reject -> invocation.say(file + ", l" + reject.substring(1)));
            read.summary().forEach(invocation::say);
            int status = DONE;
            if (invocation.dryRun() && !commands) {
                invocation.print(read.differences().noting(cluster.notices()));
            } else {
                Words.first(MOST_LINES, read.described()).forEach(invocation::say);
                List<Action> actions = read.actions();
                status = actions.isEmpty() ? DONE : ChangeFlow.run(invocation, editors.changes(), cluster, actions);
            }
            return status == DONE && !read.rejects().isEmpty() ? DONE_WITH_REJECTS : status;
        }
    }
}
