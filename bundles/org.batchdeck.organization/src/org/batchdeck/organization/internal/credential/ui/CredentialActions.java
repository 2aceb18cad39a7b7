package org.batchdeck.organization.internal.credential.ui;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editors;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.organization.internal.credential.Kinds;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.RowActions;
import org.batchdeck.ui.form.EntityEditor;
import org.batchdeck.ui.look.Menus;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** New, Edit and Delete, for each kind that the scheduler has. */
@Component
public final class CredentialActions implements RowActions {
    private final Editors editors;

    @Activate
    public CredentialActions(@Reference Editors editors) {
        this.editors = editors;
    }

    @Override
    public String dataset() {
        return CredentialsDataset.ID;
    }

    @Override
    public List<Offer> general(Desk desk) {
        List<Schema> schemas = Kinds.schemasOf(desk.cluster());
        String whyNot = Changes.locked(desk.cluster())
                .orElse(schemas.isEmpty() ? "Batchdeck cannot edit this scheduler's credentials." : null);
        return List.of(new Offer(
                "New…",
                whyNot,
                shell -> Menus.show(
                        shell,
                        shell.getDisplay().getCursorLocation(),
                        menu -> schemas.forEach(schema -> creation(desk, schema).addTo(menu, shell)))));
    }

    @Override
    public List<Offer> on(Table rows, Desk desk) {
        List<String> kinds = distinct(rows, "kind");
        if (kinds.size() != 1 || kinds.getFirst().isEmpty()) {
            return Stream.of("Edit…", "Delete…")
                    .map(label -> new Offer(label, "Select credentials of one kind.", shell -> {}))
                    .toList();
        }
        return editor(desk, kinds.getFirst()).offers(() -> distinct(rows, "name"));
    }

    private Offer creation(Desk desk, Schema schema) {
        EntityEditor editor = editor(desk, schema.kind().id());
        return new Offer(
                schema.noun().substring(0, 1).toUpperCase(Locale.ROOT)
                        + schema.noun().substring(1) + "…",
                editor.editing().whyNot(EditAction.Verb.CREATE).orElse(null),
                shell -> editor.create(
                        shell, schema.kind().namesHelp() + " Commas separate several.", CredentialActions::names));
    }

    private EntityEditor editor(Desk desk, String kind) {
        return new EntityEditor(
                desk, editors.changes(), editors.of(desk.cluster(), Kinds.of(kind), CredentialKind.KEEPABLE));
    }

    private static List<String> names(String typed) {
        List<String> names = Words.items(typed);
        if (names.isEmpty()) {
            throw Fault.badInput("Give it a name.");
        }
        return names;
    }

    private static List<String> distinct(Table rows, String id) {
        int column = rows.indexOf(id);
        return IntStream.range(0, rows.size())
                .mapToObj(row -> String.valueOf(rows.value(row, column)))
                .distinct()
                .toList();
    }
}
