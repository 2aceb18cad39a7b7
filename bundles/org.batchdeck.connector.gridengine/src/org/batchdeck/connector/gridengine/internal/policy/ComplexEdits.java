package org.batchdeck.connector.gridengine.internal.policy;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.gridengine.internal.admin.Qconf;
import org.batchdeck.connector.gridengine.internal.admin.Steps;
import org.batchdeck.connector.gridengine.internal.live.Complexes;
import org.batchdeck.connector.gridengine.internal.schema.Attribute;
import org.batchdeck.connector.gridengine.internal.schema.ThingSchemas;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.ValueForm;

/** The rows of {@code qconf -sc}, which is loaded only as a whole. */
final class ComplexEdits {
    private static final Set<String> AMOUNTS = Set.of("int", "double", "time", "memory");

    private ComplexEdits() {}

    static List<Entity> entities(String table) {
        return Complexes.rows(table)
                .filter(cells -> cells.length > ThingSchemas.COLUMNS.size())
                .map(cells -> {
                    Map<String, String> row = new HashMap<>();
                    for (int at = 0; at < ThingSchemas.COLUMNS.size(); at++) {
                        Attribute column = ThingSchemas.COLUMNS.get(at);
                        row.put(column.key(), isWord(column) ? cells[at + 1].toLowerCase(Locale.ROOT) : cells[at + 1]);
                    }
                    return new Entity(cells[0], Attribute.settings(ThingSchemas.COLUMNS, row));
                })
                .toList();
    }

    static void plan(EditAction edit, Snapshot before, List<EditAction> earlier, Qconf qconf, Steps steps) {
        if (edit.verb() == EditAction.Verb.DELETE) {
            edit.items().forEach(name -> steps.whole(Steps.Stage.DELETE, List.of(name), qconf.dropComplex(name)));
            return;
        }
        Map<String, Entity> present = edit.entitiesIn(before);
        for (String name : edit.items()) {
            Map<String, String> row = new HashMap<>(
                    present.get(name) instanceof Entity was ? was.values() : Map.of("shortcut", Qconf.checked(name)));
            earlier.stream().filter(one -> one.items().contains(name)).forEach(one -> row.putAll(one.values()));
            row.putAll(edit.values());
            row.putIfAbsent(
                    "relation",
                    AMOUNTS.contains(row.getOrDefault("type", "int"))
                                    || !row.getOrDefault("consumable", "no").equals("no")
                            ? "<="
                            : "==");
            steps.whole(
                    Steps.Stage.CHANGE, List.of(name), qconf.load("-sc", "-Mc", "complexes", Map.of(name, line(row))));
        }
        if (edit.verb() == EditAction.Verb.MODIFY && edit.values().containsKey("consumable")) {
            steps.warn(
                    "Batchdeck reads the requests of jobs by the new definition of %s, also of those that run already.",
                    edit.items());
        }
    }

    private static String line(Map<String, String> row) {
        boolean text = row.getOrDefault("type", "").matches(".*string|host");
        StringJoiner line = new StringJoiner(" ");
        for (Attribute column : ThingSchemas.COLUMNS) {
            String value = column.written(row.getOrDefault(column.key(), ""));
            if (value.isEmpty()) {
                throw column.setting().refusal("A complex needs one.");
            }
            if (column.key().equals("default") && text && column.setting().same(value, "")) {
                value = "NONE";
            }
            line.add(isWord(column) ? value.toUpperCase(Locale.ROOT) : value);
        }
        return line.toString();
    }

    private static boolean isWord(Attribute column) {
        return column.setting().description().form() == ValueForm.CHOICE;
    }
}
