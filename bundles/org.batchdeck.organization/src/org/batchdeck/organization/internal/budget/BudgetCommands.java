package org.batchdeck.organization.internal.budget;

import java.util.ArrayList;
import java.util.List;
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

/** The {@code budget} commands. */
public final class BudgetCommands {
    private BudgetCommands() {}

    abstract static class Change implements Command {
        final Budgets budgets;
        private final Changes changes;

        Change(Budgets budgets, Changes changes) {
            this.budgets = budgets;
            this.changes = changes;
        }

        abstract List<Action> actions(BudgetBook book);

        @Override
        public final int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            return ChangeFlow.run(invocation, changes, cluster, actions(budgets.book(cluster)));
        }
    }

    abstract static class WithSettings extends Change {
        final SettingOptions<BudgetSetting> options = new SettingOptions<>();

        WithSettings(Budgets budgets, Changes changes) {
            super(budgets, changes);
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(BudgetSetting.values()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=budget create")
    @CommandLine.Command(
            description = "Give an account a budget.",
            footer = "%nExample: batchdeck budget create --account physics --amount 5000 --period quarterly")
    public static final class Create extends WithSettings {
        @Parameters(paramLabel = "NAME", arity = "0..1", description = "By default, the account's.")
        private String name = "";

        @Activate
        public Create(@Reference Budgets budgets, @Reference Changes changes) {
            super(budgets, changes);
        }

        @Override
        List<Action> actions(BudgetBook book) {
            return List.of(book.creating(name, options.typed()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=budget modify")
    @CommandLine.Command(description = "Change a budget. An empty value unsets.")
    public static final class Modify extends WithSettings {
        @Parameters(paramLabel = "NAME", description = "The budget.")
        private String name = "";

        @Activate
        public Modify(@Reference Budgets budgets, @Reference Changes changes) {
            super(budgets, changes);
        }

        @Override
        List<Action> actions(BudgetBook book) {
            return List.of(book.modifying(book.get(name), options.typed()));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=budget delete")
    @CommandLine.Command(description = "Delete budgets.")
    public static final class Delete extends Change {
        @Parameters(paramLabel = "NAME", arity = "1..*", description = "The budgets.")
        private List<String> names = new ArrayList<>();

        @Activate
        public Delete(@Reference Budgets budgets, @Reference Changes changes) {
            super(budgets, changes);
        }

        @Override
        List<Action> actions(BudgetBook book) {
            return names.stream().distinct().map(book::get).map(book::deleting).toList();
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=budget push")
    @CommandLine.Command(description = "Cap accounts in the scheduler at what their budgets have left.")
    public static final class Push extends Change {
        @Parameters(paramLabel = "NAME", arity = "1..*", description = "The budgets.")
        private List<String> names = new ArrayList<>();

        @Option(names = "--lift", description = "Take the caps away instead.")
        private boolean lift;

        @Activate
        public Push(@Reference Budgets budgets, @Reference Changes changes) {
            super(budgets, changes);
        }

        @Override
        List<Action> actions(BudgetBook book) {
            Caps caps = budgets.caps(book.cluster());
            return lift ? caps.lifting(names) : caps.pushing(names);
        }
    }
}
