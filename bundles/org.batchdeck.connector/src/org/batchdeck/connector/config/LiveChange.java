package org.batchdeck.connector.config;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.Schema;
import org.jspecify.annotations.Nullable;

/**
 * An edit that the scheduler has only in its running state.
 *
 * @param kind the id of a kind of entity
 * @param values by the settings' ids; for a modification just one
 * @param earlier what a modified setting was before
 */
public record LiveChange(
        String kind,
        EditAction.Verb verb,
        String item,
        Map<String, String> values,
        String earlier,
        String person,
        Instant time) {
    /** Such as {@code queue/debug/limit}, or {@code queue/debug} for one that was created or deleted. */
    public String id() {
        return kind + "/" + item + setting().map(id -> "/" + id).orElse("");
    }

    public Optional<String> setting() {
        return verb == EditAction.Verb.MODIFY ? values.keySet().stream().findFirst() : Optional.empty();
    }

    /** @param entity null when there is none of its name; a setting is then not lost, since nothing is left to restore it on */
    boolean isLostIn(Schema schema, @Nullable Entity entity) {
        return switch (verb) {
            case CREATE -> entity == null;
            case DELETE -> entity != null;
            case MODIFY ->
                entity != null
                        && !new EditAction(schema, verb, List.of(item), values)
                                .differencesIn(entity)
                                .isEmpty();
        };
    }

    LiveChange with(Map<String, String> more) {
        Map<String, String> all = new TreeMap<>(values);
        all.putAll(more);
        return new LiveChange(kind, verb, item, all, earlier, person, time);
    }
}
