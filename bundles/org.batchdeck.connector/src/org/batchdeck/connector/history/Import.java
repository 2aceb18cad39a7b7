package org.batchdeck.connector.history;

import java.time.Instant;
import java.util.List;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/**
 * An import that the store holds, and can undo.
 *
 * @param id what {@code store undo} takes; never used again in that cluster
 * @param added attempts that were new
 * @param known attempts that the store, or the same import, already held
 * @param disputed attempts whose records disagree on who used how much
 */
public record Import(int id, Instant time, String user, List<String> files, long added, long known, long disputed) {

    public static final List<Field<Import>> FIELDS = List.of(
            Field.of("id", "Import", Unit.COUNT, Import::id),
            Field.of("time", "Time", Unit.TIME, Import::time),
            Field.of("user", "By", Unit.TEXT, Import::user),
            Field.of("added", "Added", Unit.COUNT, Import::added),
            Field.of("known", "Already known", Unit.COUNT, Import::known),
            Field.of("disputed", "Disputed", Unit.COUNT, Import::disputed),
            Field.of("files", "Files", Unit.LIST, Import::files));

    /** What undoing it came to. */
    public String undone(long removed) {
        return "Import " + id + " is undone: " + Words.count(removed, "record") + " removed"
                + (removed < added + known ? "; the others are held by another import, or stood twice." : ".");
    }
}
