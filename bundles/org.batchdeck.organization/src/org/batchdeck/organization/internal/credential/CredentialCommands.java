package org.batchdeck.organization.internal.credential;

import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.EditCommand;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The {@code credential} commands. */
public final class CredentialCommands {
    private CredentialCommands() {}

    /** An edit of the named credentials of one kind. */
    abstract static class Edit extends EditCommand {
        @Parameters(
                index = "0",
                paramLabel = "KIND",
                description =
                        "user, group, account, queue, qos, or one of the scheduler's own, such as association or access-list.")
        private String word = "";

        @Parameters(index = "1..*", paramLabel = "NAME", arity = "1..*", description = "One or more.")
        private List<String> names = new ArrayList<>();

        Edit(Editors editors, EditAction.Verb verb) {
            super(editors, Kinds::isOne, verb, CredentialKind.KEEPABLE);
        }

        @Override
        protected EntityKind kind(Cluster cluster) {
            return Kinds.named(word, cluster);
        }

        @Override
        protected List<String> names(Invocation invocation) {
            List<String> all = Words.items(String.join(",", names));
            if (all.isEmpty()) {
                throw Fault.badInput("Name a credential.");
            }
            return all;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=credential create")
    @CommandLine.Command(
            description = "Add users, groups, accounts, queues or QoS. Each kind takes some of the options.",
            footer =
                    "%nExample: batchdeck credential create account optics --parent physics --share 10 --max-cores 256")
    public static final class Create extends Edit {
        @Activate
        public Create(@Reference Editors editors) {
            super(editors, EditAction.Verb.CREATE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=credential modify")
    @CommandLine.Command(
            description = "Change the settings of credentials of one kind. An empty value unsets one.",
            footer = "%nExample: batchdeck credential modify account physics chem --max-jobs 200 --max-cores ''")
    public static final class Modify extends Edit {
        @Activate
        public Modify(@Reference Editors editors) {
            super(editors, EditAction.Verb.MODIFY);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=credential delete")
    @CommandLine.Command(
            description = "Remove credentials of one kind. It says first if they have jobs or members.",
            footer = "%nExample: batchdeck credential delete user ana bo")
    public static final class Delete extends Edit {
        @Activate
        public Delete(@Reference Editors editors) {
            super(editors, EditAction.Verb.DELETE);
        }
    }
}
