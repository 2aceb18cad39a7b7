package org.batchdeck.organization.internal.role.ui;

import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.role.Rank;
import org.batchdeck.connector.role.Roles;
import org.batchdeck.connector.role.Roster;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.role.RoleCommands;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.ChangeDialog;
import org.batchdeck.ui.form.Errand;
import org.batchdeck.ui.form.FormDialog;
import org.batchdeck.ui.form.FormField;
import org.batchdeck.ui.form.FormValues;
import org.eclipse.swt.widgets.Shell;

/** The forms that assign roles, edit them, and set the scheduler's own levels. */
record RoleDialogs(Desk desk, Editors editors, Roles roles, Cluster cluster) {
    private static final String NAMES = "names";
    private static final String ROLE = "role";

    RowActions.Offer assigning(List<String> names) {
        List<FormField> fields = List.of(
                FormField.of(
                                FormField.Kind.TEXT,
                                NAMES,
                                "Users",
                                "Logins as the scheduler sees them, @groups, or * for everyone else.")
                        .startingAs(String.join(",", names))
                        .mandatory(),
                FormField.of(
                                FormField.Kind.CHOICE,
                                ROLE,
                                "Role",
                                "With none, the role of their group or of everyone else applies.")
                        .offering(Stream.concat(Stream.of(Rank.values()).map(Rank::id), Stream.of("none"))
                                .toList())
                        .startingAs(Rank.VIEWER.id()));
        return offer(
                "Assign Role…",
                shell -> open(
                        shell,
                        "Assign a Role",
                        fields,
                        values -> List.of(roles.assigning(
                                cluster, Words.items(values.text(NAMES)), RoleCommands.rankIn(values.text(ROLE))))));
    }

    RowActions.Offer editing() {
        return offer(
                "Edit Roles…",
                shell ->
                        FormDialog.start(shell, desk, "Edit Roles", "Reading the present values…", (none, progress) -> {
                            Roster roster = roles.roster(cluster);
                            List<FormField> fields = Stream.of(Rank.values())
                                    .flatMap(rank -> Stream.of(Permission.values())
                                            .map(permission -> FormField.of(
                                                            FormField.Kind.FLAG,
                                                            idOf(rank, permission),
                                                            permission.id(),
                                                            permission.sentence() + ".")
                                                    .on(rank.label())
                                                    .startingAs(roster.allows(rank, permission) ? ValueForm.YES : "")))
                                    .toList();
                            return Errand.Result.closing(() -> open(shell, "Edit Roles", fields, values -> {
                                Map<Rank, Set<Permission>> changed = new EnumMap<>(Rank.class);
                                for (Rank rank : Rank.values()) {
                                    changed.put(
                                            rank,
                                            Stream.of(Permission.values())
                                                    .filter(permission -> values.optional(idOf(rank, permission))
                                                            .isPresent())
                                                    .collect(Collectors.toSet()));
                                }
                                changed.entrySet().removeAll(roster.permitted().entrySet());
                                if (changed.isEmpty()) {
                                    throw Fault.badInput("Name something to change.");
                                }
                                return List.of(roles.permitting(cluster, changed));
                            }));
                        }));
    }

    /** A setting that the scheduler itself holds of users, or of the accounts that they coordinate. */
    RowActions.Offer setting(String label, CredentialKind kind, Setting common, List<String> names) {
        Editing editing = editors.of(cluster, kind, List.of());
        Optional<Setting> own = editing.schema().setting(common.id());
        String whyNot = editing.whyNot(EditAction.Verb.MODIFY)
                .or(() -> own.isPresent()
                        ? Optional.empty()
                        : Optional.of(
                                editing.schema().lacking().getOrDefault(common, "This scheduler has no such thing.")))
                .orElse(null);
        return new RowActions.Offer(
                label + "…",
                whyNot,
                shell -> open(
                        shell,
                        label,
                        List.of(
                                FormField.of(
                                                FormField.Kind.TEXT,
                                                NAMES,
                                                kind.equals(CredentialKind.USER) ? "Users" : "Accounts",
                                                "Joined by commas. The value below replaces theirs.")
                                        .startingAs(String.join(",", names))
                                        .mandatory(),
                                FormField.of(own.orElseThrow(), cluster, desk.zone())
                                        .on("")),
                        values -> editing.actions(
                                EditAction.Verb.MODIFY,
                                Words.items(values.text(NAMES)),
                                Map.of(common.id(), values.text(common.id())),
                                Map.of(),
                                ZonedDateTime.now(desk.zone()))));
    }

    private RowActions.Offer offer(String label, Consumer<Shell> action) {
        return new RowActions.Offer(label, Changes.locked(cluster).orElse(null), action);
    }

    private void open(Shell parent, String title, List<FormField> fields, Function<FormValues, List<Action>> actions) {
        FormDialog.open(
                parent,
                desk,
                title,
                "On cluster " + cluster.name() + ". Roles bind only Batchdeck; the scheduler stays the real authority.",
                fields,
                "Continue",
                (values, progress) ->
                        new ChangeDialog(desk, editors.changes(), cluster).plan(actions.apply(values), progress));
    }

    private static String idOf(Rank rank, Permission permission) {
        return rank.id() + " " + permission.id();
    }
}
