package org.batchdeck.resources.internal.maintenance;

import java.time.ZonedDateTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.edit.Editors;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code maintenance} commands, one for each step. */
public final class MaintenanceCommands {
    private MaintenanceCommands() {}

    abstract static class Step implements Command {
        final Editors editors;

        @Parameters(paramLabel = "NAME", description = "Of the window, and of its reservation.")
        String name = "";

        Step(Editors editors) {
            this.editors = editors;
        }

        abstract int run(Invocation invocation, Maintenance maintenance);

        @Override
        public final int run(Invocation invocation) {
            return run(invocation, new Maintenance(editors.documents(), invocation.cluster()));
        }

        int change(Invocation invocation, List<Action> actions) {
            return ChangeFlow.run(invocation, editors.changes(), invocation.cluster(), actions);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=maintenance plan")
    @CommandLine.Command(
            description = "Reserve nodes for maintenance.",
            footer = "%nExample: batchdeck maintenance plan kernel --hosts 'n[01-40]' --start tomorrow --duration 4h")
    public static final class Plan extends Step {
        private final SettingOptions<WindowSetting> options = new SettingOptions<>();

        @Option(names = "--no-reservation", description = "Rely on the drain alone.")
        private boolean unreserved;

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(WindowSetting.values()));
        }

        @Activate
        public Plan(@Reference Editors editors) {
            super(editors);
        }

        @Override
        int run(Invocation invocation, Maintenance maintenance) {
            return change(
                    invocation,
                    maintenance.planning(
                            Window.typed(name, options.typed(), ZonedDateTime.now(invocation.zone())), !unreserved));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=maintenance notice")
    @CommandLine.Command(description = "Print a notice to the users whose jobs a window affects.")
    public static final class Notice extends Step {

        @Activate
        public Notice(@Reference Editors editors) {
            super(editors);
        }

        @Override
        int run(Invocation invocation, Maintenance maintenance) {
            invocation.print(maintenance.notice(name, invocation.zone()));
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=maintenance drain")
    @CommandLine.Command(description = "Drain those of a window's nodes that are in service.")
    public static final class Drain extends Step {

        @Activate
        public Drain(@Reference Editors editors) {
            super(editors);
        }

        @Override
        int run(Invocation invocation, Maintenance maintenance) {
            return change(invocation, maintenance.draining(name));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=maintenance reboot")
    @CommandLine.Command(description = "Reboot the next batch of a window's drained nodes.")
    public static final class Reboot extends Step {
        @Option(names = "--all", description = "Go on with the other batches as nodes come back.")
        private boolean all;

        @Activate
        public Reboot(@Reference Editors editors) {
            super(editors);
        }

        @Override
        int run(Invocation invocation, Maintenance maintenance) {
            if (all) {
                invocation.say("After this batch the others follow, with no further question.");
            }
            int status = change(invocation, maintenance.rebooting(name));
            if (all && status == DONE && !invocation.dryRun()) {
                Set<String> said = new HashSet<>();
                invocation.say(maintenance.rebootRest(name, editors.changes(), words -> {
                    if (said.add(words)) {
                        invocation.say(words);
                    }
                }));
            }
            return status;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=maintenance finish")
    @CommandLine.Command(description = "Resume the nodes that a window drained, and give its reservation back.")
    public static final class Finish extends Step {

        @Activate
        public Finish(@Reference Editors editors) {
            super(editors);
        }

        @Override
        int run(Invocation invocation, Maintenance maintenance) {
            return change(invocation, maintenance.finishing(name));
        }
    }
}
