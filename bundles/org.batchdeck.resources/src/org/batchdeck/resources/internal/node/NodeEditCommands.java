package org.batchdeck.resources.internal.node;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.EditCommand;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Equipment;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code node} commands that create, modify and delete. */
public final class NodeEditCommands {
    private NodeEditCommands() {}

    /** An edit of nodes that are there. */
    abstract static class OfChosen extends EditCommand {
        private final NodesDataset nodes;

        @CommandLine.Mixin
        private NodeChoice choice = new NodeChoice();

        OfChosen(Editors editors, NodesDataset nodes, EditAction.Verb verb) {
            super(editors, Equipment.NODE, verb, List.of(NodeNote.values()));
            this.nodes = nodes;
        }

        @Override
        protected List<String> names(Invocation invocation) {
            return choice.names(invocation, nodes);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node create")
    @CommandLine.Command(
            description = "Add nodes, perhaps ahead of their arrival.",
            footer = "%nExample: batchdeck node create 'n[05-08]' --cores 64 --memory 256G")
    public static final class Create extends EditCommand {
        @Parameters(paramLabel = "HOSTLIST", arity = "1..*", description = "Such as n[05-08].")
        private List<String> lists = new ArrayList<>();

        @Activate
        public Create(@Reference Editors editors) {
            super(editors, Equipment.NODE, EditAction.Verb.CREATE, List.of(NodeNote.values()));
        }

        @Override
        protected List<String> names(Invocation invocation) {
            return NodeChoice.expand(String.join(",", lists));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node modify")
    @CommandLine.Command(
            description = "Change the settings of nodes. An empty value unsets one.",
            footer = "%nExample: batchdeck node modify 'n[01-04]' --features avx512,ib --rack r7")
    public static final class Modify extends OfChosen {
        private final Documents documents;

        @Option(
                names = "--reason",
                paramLabel = "TEXT",
                description = "Another reason for nodes that are drained or down.")
        private @Nullable String reason;

        @Activate
        public Modify(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, EditAction.Verb.MODIFY);
            documents = editors.documents();
        }

        @Override
        protected List<Action> further(Invocation invocation, List<String> names) {
            return reason == null
                    ? List.of()
                    : new NodeOrders(documents, invocation.cluster()).rewording(names, reason);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=node delete")
    @CommandLine.Command(description = "Remove nodes from the scheduler.")
    public static final class Delete extends OfChosen {
        @Activate
        public Delete(@Reference Editors editors, @Reference NodesDataset nodes) {
            super(editors, nodes, EditAction.Verb.DELETE);
        }
    }
}
