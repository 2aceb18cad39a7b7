package org.batchdeck.resources.internal.lost;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Request;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;

/** The {@code lost-change} commands. */
public final class LostCommands {
    private LostCommands() {}

    /** A command on some lost changes, or all. */
    abstract static class OnLost implements Command {
        private final Changes changes;
        private final BiFunction<Cluster, List<String>, List<Action>> actions;

        @CommandLine.Parameters(
                paramLabel = "ID",
                arity = "0..*",
                description = "Such as queue/debug/limit. By default, all.")
        private List<String> ids = new ArrayList<>();

        OnLost(Changes changes, BiFunction<Cluster, List<String>, List<Action>> actions) {
            this.changes = changes;
            this.actions = actions;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, actions.apply(cluster, ids));
        }
    }

    /** {@code batchdeck lost-change list}. */
    @Component(service = Command.class, property = Command.PATH + "=lost-change list")
    @CommandLine.Command(description = "List the live changes that the scheduler has lost.")
    public static final class Listing implements Command {
        private final LostChanges lost;

        @Activate
        public Listing(@Reference LostChanges lost) {
            this.lost = lost;
        }

        @Override
        public int run(Invocation invocation) {
            invocation.print(lost.read(Request.of(invocation.cluster(), invocation.zone())));
            return DONE;
        }
    }

    /** {@code batchdeck lost-change restore}. */
    @Component(service = Command.class, property = Command.PATH + "=lost-change restore")
    @CommandLine.Command(description = "Make lost changes again.")
    public static final class Restore extends OnLost {
        @Activate
        public Restore(@Reference Changes changes, @Reference LostChanges lost) {
            super(changes, lost::restoring);
        }
    }

    /** {@code batchdeck lost-change forget}. */
    @Component(service = Command.class, property = Command.PATH + "=lost-change forget")
    @CommandLine.Command(description = "Accept that changes are lost.")
    public static final class Forget extends OnLost {
        @Activate
        public Forget(@Reference Changes changes, @Reference LostChanges lost) {
            super(changes, lost::forgetting);
        }
    }
}
