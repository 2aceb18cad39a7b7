package org.batchdeck.organization.internal.budget.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.budget.Budget;
import org.batchdeck.organization.internal.budget.BudgetBook;
import org.batchdeck.organization.internal.budget.BudgetSetting;
import org.batchdeck.organization.internal.budget.Budgets;
import org.batchdeck.organization.internal.budget.BudgetsDataset;
import org.batchdeck.organization.internal.budget.Caps;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** New, Edit, Delete, Push and Lift, for the budgets' table and editor. */
@Component
public final class BudgetActions implements RowActions {
    private static final String NAME = "name";
    private static final String LABELS = "Description";
    private final Budgets budgets;
    private final Changes changes;

    @Activate
    public BudgetActions(@Reference Budgets budgets, @Reference Changes changes) {
        this.budgets = budgets;
        this.changes = changes;
    }

    @Override
    public String dataset() {
        return BudgetsDataset.ID;
    }

    @Override
    public List<Offer> general(Desk desk) {
        return List.of(creating(desk));
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        Cluster cluster = desk.cluster();
        BudgetBook book = budgets.book(cluster);
        List<Budget> chosen = BudgetsDataset.budgetsIn(rows);
        List<String> names = chosen.stream().map(Budget::name).toList();
        String what = Words.named("budget", names);
        String locked = Changes.locked(cluster).orElse(null);
        String uncapped = chosen.stream()
                .flatMap(budget -> Caps.whyNot(cluster, budget).stream())
                .findFirst()
                .orElse(null);
        return List.of(
                new Offer(
                        "Edit…",
                        locked == null && chosen.size() > 1 ? "Budgets are edited one at a time." : locked,
                        shell -> edit(shell, desk, book, chosen.getFirst())),
                new Offer(
                        "Delete…",
                        locked,
                        preview(
                                desk,
                                "Delete " + what,
                                () -> chosen.stream().map(book::deleting).toList())),
                new Offer(
                        "Push to Scheduler…",
                        uncapped,
                        preview(
                                desk,
                                "Push " + what,
                                () -> budgets.caps(cluster).pushing(names))),
                new Offer(
                        "Lift Cap…",
                        uncapped,
                        preview(
                                desk,
                                "Lift the cap of " + what,
                                () -> budgets.caps(cluster).lifting(names))));
    }

    private Offer creating(Desk desk) {
        BudgetBook book = budgets.book(desk.cluster());
        return new Offer("New Budget…", Changes.locked(book.cluster()).orElse(null), shell -> {
            List<FormField> fields = new ArrayList<>(
                    fields(desk, List.of(BudgetSetting.values()), new Settings<BudgetSetting>(Map.of())));
            fields.add(FormField.of(FormField.Kind.TEXT, NAME, "Name", "By default, the account's.")
                    .on(LABELS));
            open(
                    shell,
                    desk,
                    "New Budget",
                    fields,
                    values -> book.creating(values.text(NAME), values.typed(BudgetSetting.class)));
        });
    }

    private void edit(Shell shell, Desk desk, BudgetBook book, Budget seen) {
        List<BudgetSetting> settings =
                seen.isCredits() ? List.of(BudgetSetting.AMOUNT) : List.of(BudgetSetting.values());
        open(
                shell,
                desk,
                "Edit budget " + seen.name(),
                fields(desk, settings, seen.settings()),
                values -> book.modifying(
                        seen,
                        settings.stream()
                                .collect(Collectors.toMap(setting -> setting, setting -> values.text(setting.id())))));
    }

    private void open(
            Shell shell, Desk desk, String title, List<FormField> fields, Function<FormValues, Action> action) {
        Cluster cluster = desk.cluster();
        FormDialog.open(
                shell,
                desk,
                title,
                "On cluster " + cluster.name() + ". A budget stops no job until it is pushed to the scheduler.",
                fields,
                "Continue",
                (values, progress) ->
                        new ChangeDialog(desk, changes, cluster).plan(List.of(action.apply(values)), progress));
    }

    private Consumer<Shell> preview(Desk desk, String title, Supplier<List<Action>> actions) {
        Cluster cluster = desk.cluster();
        return shell -> new ChangeDialog(desk, changes, cluster)
                .open(shell, title, () -> List.of(changes.preview(cluster, actions.get())));
    }

    private static List<FormField> fields(Desk desk, List<BudgetSetting> settings, Settings<BudgetSetting> values) {
        return settings.stream()
                .map(setting -> {
                    FormField field = FormField.of(setting, desk.cluster(), desk.zone())
                            .on(setting == BudgetSetting.COMMENT ? LABELS : "Terms")
                            .startingAs(values.text(setting).orElse(""));
                    return switch (setting) {
                        case ACCOUNT, AMOUNT -> field.mandatory();
                        case UNIT, PERIOD ->
                            field.offering(setting.description().choices());
                        case DAYS ->
                            field.mandatory()
                                    .shownWhen(form ->
                                            form.text(BudgetSetting.PERIOD.id()).equals("rolling"));
                        default -> field;
                    };
                })
                .toList();
    }
}
