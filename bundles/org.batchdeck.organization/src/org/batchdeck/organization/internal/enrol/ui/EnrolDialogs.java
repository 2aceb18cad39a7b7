package org.batchdeck.organization.internal.enrol.ui;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.enrol.GroupSetting;
import org.batchdeck.organization.internal.enrol.NewGroup;
import org.batchdeck.organization.internal.enrol.UserImport;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.eclipse.swt.widgets.Shell;

/** New Group, and Import Users. */
record EnrolDialogs(Desk desk, Editors editors, Cluster cluster) {
    private static final String NAME = "name";
    private static final String FIRST_PAGE = "Group";
    private static final int MOST_LINES = 500;

    List<RowActions.Offer> offers() {
        return List.of(
                new RowActions.Offer(
                        "New Group…",
                        new NewGroup(editors, cluster)
                                .accounts()
                                .whyNot(EditAction.Verb.CREATE)
                                .orElse(null),
                        this::newGroup),
                new RowActions.Offer(
                        "Import Users…",
                        editors.of(cluster, CredentialKind.USER, List.of())
                                .whyNot(EditAction.Verb.MODIFY)
                                .orElse(null),
                        this::importUsers));
    }

    void newGroup(Shell parent) {
        NewGroup group = new NewGroup(editors, cluster);
        Schema schema = group.accounts().schema();
        List<FormField> fields =
                new ArrayList<>(List.of(FormField.of(FormField.Kind.TEXT, NAME, "Name", "Of its " + schema.noun() + ".")
                        .on(FIRST_PAGE)
                        .mandatory()
                        .checkedBy(schema.kind()::checkedName)));
        for (GroupSetting setting : GroupSetting.values()) {
            FormField field = FormField.of(group.asHeld(setting), cluster, desk.zone())
                    .on(FIRST_PAGE)
                    .disabled(group.whyNot(setting).orElse(null));
            fields.add(
                    switch (setting) {
                        case USERS -> field.entered(FormField.Kind.LINES);
                        case PARENT -> field.offering(List.of(""));
                        case BUDGET, BUDGET_UNIT, BUDGET_PERIOD -> field.on("Budget");
                        default -> field;
                    });
        }
        FormDialog dialog = FormDialog.of(
                parent, desk, "New Group", "On cluster " + cluster.name() + ", as one change with one undo.", fields);
        dialog.open("Continue", Map.of(), (values, progress) -> {
            NewGroup.Steps steps =
                    group.plan(values.text(NAME), values.typed(GroupSetting.class), ZonedDateTime.now(desk.zone()));
            Errand.Result result = changing().plan(steps.actions(), progress);
            return new Errand.Result(
                    Stream.concat(steps.remarks().stream(), result.report().stream())
                            .toList(),
                    result.effect(),
                    result.sequels(),
                    result.failed());
        });
        dialog.offer(() -> Map.of(
                GroupSetting.PARENT.id(),
                CredentialKind.ACCOUNT.entities(cluster.snapshot(Set.of(Part.CREDENTIALS))).stream()
                        .map(Entity::name)
                        .sorted(NaturalOrder::compare)
                        .toList()));
    }

    void importUsers(Shell parent) {
        FormField file = FormField.of(
                        FormField.Kind.FILE_TO_READ, "file", "CSV file", "With a heading such as user,account,mail.")
                .mandatory();
        FormDialog.open(
                parent,
                desk,
                "Import Users",
                "On cluster " + cluster.name()
                        + ". Any setting of a user can be a column, and \"account\" adds to a user's accounts. An empty cell changes nothing, and (none) unsets.",
                List.of(file),
                "Compare",
                (values, progress) -> {
                    UserImport read = UserImport.read(values.path("file"), editors, cluster, desk.zone());
                    List<Action> actions = read.actions();
                    return new Errand.Result(
                            Stream.of(read.summary(), read.rejects(), read.described())
                                    .flatMap(lines -> Words.first(MOST_LINES, lines).stream())
                                    .toList(),
                            () -> {},
                            actions.isEmpty()
                                    ? Map.of()
                                    : Map.of(
                                            "Continue",
                                            (same, planning) -> changing().plan(actions, planning)),
                            actions.isEmpty());
                });
    }

    private ChangeDialog changing() {
        return new ChangeDialog(desk, editors.changes(), cluster);
    }
}
