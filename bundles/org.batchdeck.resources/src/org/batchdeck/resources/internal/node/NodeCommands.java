package org.batchdeck.resources.internal.node;

import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Editors;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The {@code node} commands that take nodes out of service and bring them back. */
public final class NodeCommands {
    private NodeCommands() {}

    /** One verb on the chosen nodes. */
    abstract static class Order implements Command {
        private final Editors editors;
        private final NodesDataset nodes;
        private final NodeVerb verb;

        @CommandLine.Mixin
        private NodeChoice choice = new NodeChoice();

        Order(Editors editors, NodesDataset nodes, NodeVerb verb) {
            this.editors = editors;
            this.nodes = nodes;
            this.verb = verb;
        }

        String reason() {
            return "";
        }

        @Override
        public final int run(Invocation invocation) {
            List<String> names = choice.names(invocation, nodes);
            if (names.isEmpty()) {
                invocation.say("No node matches the filter.");
                return DONE;
            }
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(
                    invocation,
                    editors.changes(),
                    cluster,
                    new NodeOrders(editors.documents(), cluster).actions(verb, names, reason()));
        }
    }

    /** One that leaves its reason on the nodes. */
    abstract static class Explained extends Order {
        @Option(
                names = "--reason",
                paramLabel = "TEXT",
                description = "Why, for those who find the nodes so. By default who did it.")
        private String reason = "";

        Explained(Editors editors, NodesDataset nodes, NodeVerb verb) {
            super(editors, nodes, verb);
        }

        @Override
        String reason() {
            return reason.isBlank() ? "Taken out of service by " + Home.person() : reason;
        }
    }

    /** One that leaves no reason, but takes the option so that a script can pass the same ones to each verb. */
    abstract static class Plain extends Order {
        @Option(names = "--reason", paramLabel = "TEXT", description = "Accepted, but not kept.")
        private String ignored = "";

        Plain(Editors editors, NodesDataset nodes, NodeVerb verb) {
            super(editors, nodes, verb);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node drain")
    @CommandLine.Command(
            description = "Let the jobs on nodes finish, and start no more there.",
            footer = "%nExample: batchdeck node drain 'n[01-04]' --reason 'bad DIMM'")
    public static final class Drain extends Explained {
        @Activate
        public Drain(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.DRAIN);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node down")
    @CommandLine.Command(description = "Mark nodes down, which kills their jobs.")
    public static final class Down extends Explained {
        @Activate
        public Down(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.DOWN);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node resume")
    @CommandLine.Command(description = "Bring drained or down nodes back into service.")
    public static final class Resume extends Plain {
        @Activate
        public Resume(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.RESUME);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node reboot")
    @CommandLine.Command(description = "Reboot nodes once they are idle, or at once by the configured command.")
    public static final class Reboot extends Plain {
        @Activate
        public Reboot(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.REBOOT);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node cancel-reboot")
    @CommandLine.Command(description = "Call off a reboot that still waits.")
    public static final class CancelReboot extends Plain {
        @Activate
        public CancelReboot(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.CANCEL_REBOOT);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node power-on")
    @CommandLine.Command(description = "Power nodes on, the scheduler's way or by the configured command.")
    public static final class PowerOn extends Plain {
        @Activate
        public PowerOn(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.POWER_ON);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node power-off")
    @CommandLine.Command(description = "Power nodes off once they are idle, or at once by the configured command.")
    public static final class PowerOff extends Plain {
        @Activate
        public PowerOff(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, NodeVerb.POWER_OFF);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node power-commands")
    @CommandLine.Command(
            description = "Show or set the commands that power and reboot this cluster's nodes. No shell reads them.",
            footer =
                    "%nExample: batchdeck node power-commands --power-on 'pm --on {nodes}' --power-off 'pm --off {nodes}'")
    public static final class Configure implements Command {
        private final Editors editors;
        private final SettingOptions<PowerCommands.Line> options = new SettingOptions<>();

        @Activate
        public Configure(@Reference Editors editors) {
            this.editors = editors;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(PowerCommands.Line.values()));
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            if (!options.typed().isEmpty()) {
                return ChangeFlow.run(
                        invocation,
                        editors.changes(),
                        cluster,
                        List.of(PowerCommands.configuring(editors.documents(), cluster, options.typed())));
            }
            Map<String, String> values =
                    PowerCommands.of(editors.documents(), cluster).values();
            invocation.print(Table.of(
                    List.<Field<PowerCommands.Line>>of(
                            Field.of("setting", "Setting", Unit.TEXT, PowerCommands.Line::id),
                            Field.of("value", "Value", Unit.TEXT, line -> values.get(line.id()))),
                    List.of(PowerCommands.Line.values())));
            return DONE;
        }
    }
}
