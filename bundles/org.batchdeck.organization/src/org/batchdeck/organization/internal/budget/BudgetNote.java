package org.batchdeck.organization.internal.budget;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;

/** Notes about budgets, in words of their own. It is undone as any notes are. */
record BudgetNote(String kind, String describe, List<String> cautions, NoteAction notes) implements KeptAction {
    @Override
    public List<String> items() {
        return notes.items();
    }

    @Override
    public BudgetNote only(List<String> some) {
        return new BudgetNote(kind, describe, cautions, notes.only(some));
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        return notes.passedOver(before);
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return items().isEmpty() ? List.of() : cautions;
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        return notes.permissions(user, before);
    }

    @Override
    public void keep() {
        notes.keep();
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return notes.undoing(before);
    }
}
