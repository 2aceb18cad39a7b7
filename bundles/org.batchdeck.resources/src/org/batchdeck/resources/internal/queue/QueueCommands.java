package org.batchdeck.resources.internal.queue;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.EditCommand;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The {@code queue} commands. */
public final class QueueCommands {
    private QueueCommands() {}

    private static List<String> namesIn(List<String> typed) {
        List<String> names = Words.items(String.join(",", typed));
        if (names.isEmpty()) {
            throw Fault.badInput("Name a queue.");
        }
        return names;
    }

    /** An edit of the named queues. */
    abstract static class Edit extends EditCommand {
        @Parameters(paramLabel = "NAME", arity = "1..*", description = "Of a queue, or a Slurm partition.")
        private List<String> names = new ArrayList<>();

        Edit(Editors editors, EditAction.Verb verb) {
            super(editors, Equipment.QUEUE, verb, List.of());
        }

        @Override
        protected List<String> names(Invocation invocation) {
            return namesIn(names);
        }
    }

    /** Opens or closes the named queues. */
    abstract static class Gate implements Command {
        private final Editors editors;
        private final QueueGate gate;

        @Parameters(paramLabel = "NAME", arity = "1..*", description = "Of a queue, or a Slurm partition.")
        private List<String> names = new ArrayList<>();

        Gate(Editors editors, QueueGate gate) {
            this.editors = editors;
            this.gate = gate;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(
                    invocation,
                    editors.changes(),
                    cluster,
                    gate.actions(editors.of(cluster, Equipment.QUEUE, List.of()), namesIn(names)));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=queue create")
    @CommandLine.Command(
            description = "Add a queue.",
            footer = "%nExample: batchdeck queue create short --hosts 'n[01-04]' --limit 2h")
    public static final class Create extends Edit {
        @Activate
        public Create(@Reference Editors editors) {
            super(editors, EditAction.Verb.CREATE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=queue modify")
    @CommandLine.Command(
            description = "Change the settings of queues. An empty value unsets one.",
            footer = "%nExample: batchdeck queue modify short --limit 4h --accounts physics,chem")
    public static final class Modify extends Edit {
        @Activate
        public Modify(@Reference Editors editors) {
            super(editors, EditAction.Verb.MODIFY);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=queue delete")
    @CommandLine.Command(description = "Remove queues.")
    public static final class Delete extends Edit {
        @Activate
        public Delete(@Reference Editors editors) {
            super(editors, EditAction.Verb.DELETE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=queue open")
    @CommandLine.Command(description = "Let queues accept and start jobs.")
    public static final class Open extends Gate {
        @Activate
        public Open(@Reference Editors editors) {
            super(editors, QueueGate.OPEN);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=queue close")
    @CommandLine.Command(
            description = "Keep queues from starting jobs and, where the scheduler can, from accepting them.")
    public static final class Close extends Gate {
        @Activate
        public Close(@Reference Editors editors) {
            super(editors, QueueGate.CLOSE);
        }
    }
}
