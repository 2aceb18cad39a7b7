package org.batchdeck.policies.internal.setting;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.EditCommand;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.RequestOptions;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.EntityKind;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.policy.PolicySections;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code policy} commands. */
public final class PolicyCommands {
    private static final String KIND_HELP =
            "One of the scheduler's own kinds of thing, such as complex or parallel-environment.";

    private PolicyCommands() {}

    /** An edit of the settings, or of things of one kind. */
    abstract static class Edit extends EditCommand {
        private final EditAction.Verb verb;

        @Option(names = "--kind", paramLabel = "KIND", description = KIND_HELP)
        private String word = "";

        @Parameters(paramLabel = "NAME", arity = "0..*", description = "Of things of that kind.")
        private List<String> names = new ArrayList<>();

        Edit(Editors editors, EditAction.Verb verb) {
            super(editors, PolicyKind.class::isInstance, verb, List.of());
            this.verb = verb;
        }

        @Override
        protected EntityKind kind(Cluster cluster) {
            return isOfSettings()
                    ? PolicyKind.POLICY
                    : PolicySchemas.ownKind(cluster, word).kind();
        }

        @Override
        protected List<String> names(Invocation invocation) {
            List<String> all = Words.items(String.join(",", names));
            if (isOfSettings() != all.isEmpty()) {
                throw Fault.badInput(
                        all.isEmpty()
                                ? "Name what to " + Words.id(verb.name()) + "."
                                : "Give a setting as --set KEY=VALUE, or the kind of " + Words.quote(all.getFirst())
                                        + " with --kind.");
            }
            return all.isEmpty() ? List.of(PolicyKind.POLICY.id()) : all;
        }

        private boolean isOfSettings() {
            return word.isEmpty() && verb == EditAction.Verb.MODIFY;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy modify")
    @CommandLine.Command(
            description =
                    "Change the policy's settings, or those of things of one kind. An empty value gives the usual one back.",
            footer = "%nExample: batchdeck policy modify --set backfill=shortest-first --dry-run")
    public static final class Modify extends Edit {
        @Activate
        public Modify(@Reference Editors editors) {
            super(editors, EditAction.Verb.MODIFY);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy create")
    @CommandLine.Command(
            description = "Add things of a scheduler's own kind.",
            footer = "%nExample: batchdeck policy create --kind parallel-environment mpi --set slots=512")
    public static final class Create extends Edit {
        @Activate
        public Create(@Reference Editors editors) {
            super(editors, EditAction.Verb.CREATE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy delete")
    @CommandLine.Command(description = "Remove things of a scheduler's own kind.")
    public static final class Delete extends Edit {
        @Activate
        public Delete(@Reference Editors editors) {
            super(editors, EditAction.Verb.DELETE);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy show")
    @CommandLine.Command(
            description = "Print the policy's settings, or the things of one kind.",
            footer = "%nExample: batchdeck policy show backfill")
    public static final class Show implements Command {
        private final Datasets datasets;

        @Parameters(
                paramLabel = "SECTION",
                arity = "0..1",
                description = "Such as priority or fair-share; its settings come with their meanings.")
        private String section = "";

        @Option(names = "--kind", paramLabel = "KIND", description = KIND_HELP)
        private String kind = "";

        @Activate
        public Show(@Reference Datasets datasets) {
            this.datasets = datasets;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            Request request = Request.of(cluster, invocation.zone());
            if (!kind.isEmpty()) {
                if (!section.isEmpty()) {
                    throw Fault.badInput("Give a section or --kind, not both.");
                }
                invocation.print(datasets.read(ThingsDataset.ID, request.with(Map.of(ThingsDataset.KIND.id(), kind))));
                return DONE;
            }
            Table rows = datasets.read(SettingsDataset.ID, request.with(Map.of(SettingsDataset.EDITOR.id(), section)));
            if (rows.size() == 0 && !section.isBlank()) {
                PolicySchemas.whyNone(
                                cluster,
                                Words.choose(
                                        "section",
                                        SettingsDataset.wordOf(section),
                                        PolicySections.ALL,
                                        SettingsDataset::wordOf))
                        .ifPresent(invocation::say);
            }
            invocation.print(
                    invocation.format() == TableFormat.TABLE
                            ? rows.columns(List.of("id", "value", "usual", section.isEmpty() ? "section" : "help"))
                            : rows);
            return DONE;
        }

        @Override
        public boolean showsThePast() {
            return true;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy history")
    @CommandLine.Command(description = "List the changes to the policy, newest first.")
    public static final class History implements Command {
        private final HistoryDataset history;

        @Mixin
        private RequestOptions period = new RequestOptions();

        @Activate
        public History(@Reference HistoryDataset history) {
            this.history = history;
        }

        @Override
        public int run(Invocation invocation) {
            Table rows = history.read(period.request(invocation, Map.of()));
            invocation.print(
                    invocation.format() == TableFormat.TABLE
                            ? rows.columns(history.presets().getFirst().columnsOf(rows))
                            : rows);
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=policy revert")
    @CommandLine.Command(
            description = "Take a change to the policy back, with all of its settings.",
            footer = "%nExample: batchdeck policy revert 3f9a01c2 --dry-run")
    public static final class Revert implements Command {
        private final Changes changes;
        private final HistoryDataset history;

        @Parameters(
                paramLabel = "CHANGE",
                arity = "0..1",
                description = "From \"policy history\". By default the last change.")
        private @Nullable String change;

        @Activate
        public Revert(@Reference Changes changes, @Reference HistoryDataset history) {
            this.changes = changes;
            this.history = history;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.undo(invocation, changes, cluster, history.changeOf(cluster, change));
        }
    }
}
