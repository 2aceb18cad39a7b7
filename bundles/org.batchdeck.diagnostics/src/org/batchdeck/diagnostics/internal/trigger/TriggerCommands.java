package org.batchdeck.diagnostics.internal.trigger;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.document.Documents;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The {@code trigger} commands. */
public final class TriggerCommands {
    private TriggerCommands() {}

    abstract static class Change implements Command {
        private final Documents documents;
        private final Changes changes;

        Change(Documents documents, Changes changes) {
            this.documents = documents;
            this.changes = changes;
        }

        abstract List<Action> actions(TriggerBook book);

        @Override
        public final int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, actions(new TriggerBook(documents, cluster)));
        }
    }

    abstract static class WithSettings extends Change {
        final SettingOptions<TriggerSetting> options = new SettingOptions<>();
        final Events events;

        WithSettings(Documents documents, Changes changes, Events events) {
            super(documents, changes);
            this.events = events;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(TriggerSetting.values()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=trigger create")
    @CommandLine.Command(
            description = "Have the agent do something when something happens.",
            footer =
                    "%nExample: batchdeck trigger create warn --on reservation --event start --offset=-1h --do mail --to ops@example.org")
    public static final class Create extends WithSettings {
        @Parameters(paramLabel = "NAME", description = "The trigger.")
        private String name = "";

        @Activate
        public Create(@Reference Documents documents, @Reference Changes changes, @Reference Events events) {
            super(documents, changes, events);
        }

        @Override
        List<Action> actions(TriggerBook book) {
            return List.of(book.creating(name, options.typed(), events));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=trigger modify")
    @CommandLine.Command(description = "Change a trigger. An empty value unsets.")
    public static final class Modify extends WithSettings {
        @Parameters(paramLabel = "NAME", description = "The trigger.")
        private String name = "";

        @Activate
        public Modify(@Reference Documents documents, @Reference Changes changes, @Reference Events events) {
            super(documents, changes, events);
        }

        @Override
        List<Action> actions(TriggerBook book) {
            return List.of(book.modifying(book.get(name), options.typed(), events));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=trigger delete")
    @CommandLine.Command(description = "Delete triggers.")
    public static final class Delete extends Change {
        @Parameters(paramLabel = "NAME", arity = "1..*", description = "The triggers.")
        private List<String> names = new ArrayList<>();

        @Activate
        public Delete(@Reference Documents documents, @Reference Changes changes) {
            super(documents, changes);
        }

        @Override
        List<Action> actions(TriggerBook book) {
            return names.stream().map(book::get).distinct().map(book::deleting).toList();
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=trigger allow")
    @CommandLine.Command(
            description = "Let the agent of this home fire triggers that act or run a program, as they are now.")
    public static final class Allow extends Change {
        @Parameters(paramLabel = "NAME", arity = "1..*", description = "The triggers.")
        private List<String> names = new ArrayList<>();

        @CommandLine.Option(names = "--withdraw", description = "Take the consent back.")
        private boolean withdraw;

        @Activate
        public Allow(@Reference Documents documents, @Reference Changes changes) {
            super(documents, changes);
        }

        @Override
        List<Action> actions(TriggerBook book) {
            return names.stream()
                    .distinct()
                    .map(name -> withdraw ? book.consent().withdrawing(name) : book.allowing(book.get(name)))
                    .toList();
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=trigger unattended")
    @CommandLine.Command(
            description = "Let triggers perform actions or run programs, or stop that.",
            footer = "%nExample: batchdeck trigger unattended --actions yes --programs no")
    public static final class Switch extends Change {
        private final SettingOptions<Unattended> options = new SettingOptions<>();

        @Activate
        public Switch(@Reference Documents documents, @Reference Changes changes) {
            super(documents, changes);
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(Unattended.values()));
        }

        @Override
        List<Action> actions(TriggerBook book) {
            return List.of(book.switching(options.typed()));
        }
    }
}
