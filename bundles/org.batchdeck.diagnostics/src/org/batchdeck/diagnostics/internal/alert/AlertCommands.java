package org.batchdeck.diagnostics.internal.alert;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code alert} and {@code rule} commands. */
public final class AlertCommands {
    private AlertCommands() {}

    abstract static class Change implements Command {
        private final Alerts alerts;
        private final Changes changes;

        Change(Alerts alerts, Changes changes) {
            this.alerts = alerts;
            this.changes = changes;
        }

        abstract List<Action> actions(Handling handling);

        @Override
        public final int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(
                    invocation, changes, cluster, actions(new Handling(alerts, cluster, invocation.zone())));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=alert acknowledge")
    @CommandLine.Command(
            description = "Tell the team that alerts are taken care of.",
            footer = "%nExample: batchdeck alert acknowledge 3f9a01c2d4 --ticket HPC-812 --note 'fan ordered'")
    public static final class Acknowledge extends Change {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "As \"show alerts\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Option(names = "--note", paramLabel = "TEXT", description = "What is being done about it.")
        private String note = "";

        @Option(names = "--ticket", paramLabel = "TEXT", description = "Its number in your ticket system.")
        private String ticket = "";

        @Activate
        public Acknowledge(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.acknowledging(ids, note, ticket));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=alert reopen")
    @CommandLine.Command(description = "Withdraw the acknowledgement of alerts.")
    public static final class Reopen extends Change {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "As \"show alerts\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Reopen(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.reopening(ids));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=alert silence")
    @CommandLine.Command(
            description = "Keep alerts from being counted or sent, for a time or a maintenance window.",
            footer = "%nExample: batchdeck alert silence --hosts 'r03n[01-36]' --for 4h")
    public static final class Mute extends Change {
        private final SettingOptions<SilenceSetting> options = new SettingOptions<>();

        @Parameters(paramLabel = "ID", arity = "0..*", description = "As \"show alerts\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Option(names = "--all", description = "Every alert of the cluster.")
        private boolean all;

        @Activate
        public Mute(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.silencing(ids, options.typed(), all));
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(SilenceSetting.values()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=alert unsilence")
    @CommandLine.Command(description = "End silences early.")
    public static final class Unmute extends Change {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "Of a silence, or of a silenced alert.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Unmute(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.unsilencing(ids));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=alert act")
    @CommandLine.Command(description = "Take the action that alerts offer.")
    public static final class Act extends Change {
        @Parameters(paramLabel = "ID", arity = "1..*", description = "As \"show alerts\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Act(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return handling.open(ids).stream()
                    .map(alert -> handling.alerts().remedy(handling.cluster(), alert))
                    .toList();
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rule enable")
    @CommandLine.Command(description = "Switch rules on.")
    public static final class Enable extends Change {
        @Parameters(paramLabel = "RULE", arity = "1..*", description = "As \"show alert-rules\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Enable(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.switching(ids, true));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rule disable")
    @CommandLine.Command(description = "Switch rules off, which ends their alerts.")
    public static final class Disable extends Change {
        @Parameters(paramLabel = "RULE", arity = "1..*", description = "As \"show alert-rules\" lists it.")
        private List<String> ids = new ArrayList<>();

        @Activate
        public Disable(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.switching(ids, false));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=rule modify")
    @CommandLine.Command(
            description = "Change a rule's thresholds.",
            footer = "%nExample: batchdeck rule modify node-overloaded --set load=2 --set after=30m")
    public static final class Modify extends Change {
        @Parameters(paramLabel = "RULE", description = "As \"show alert-rules\" lists it.")
        private String id = "";

        @Option(
                names = "--set",
                paramLabel = "KEY=VALUE",
                required = true,
                description = "An empty value is the usual one.")
        private Map<String, String> values = new LinkedHashMap<>();

        @Activate
        public Modify(@Reference Alerts alerts, @Reference Changes changes) {
            super(alerts, changes);
        }

        @Override
        List<Action> actions(Handling handling) {
            return List.of(handling.tuning(id, values));
        }
    }
}
