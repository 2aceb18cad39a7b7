package org.batchdeck.connector.edit;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * Turns what someone typed about entities of one kind into actions: the scheduler holds what it can, and Batchdeck keeps
 * the rest. Forms and commands both go through this.
 *
 * @param keepable the settings that are kept as {@link Notes} where the scheduler has none of that id
 */
public record Editing(Documents documents, Cluster cluster, EntityKind kind, List<? extends Setting> keepable) {
    private static final int MOST_LISTED = 40;

    /** Without a driver's, one with no settings, in which nothing can be created or deleted. */
    public Schema schema() {
        String why = "Batchdeck cannot edit a " + kind.id() + " of this scheduler.";
        return Schema.of(cluster, kind.id())
                .orElseGet(() -> new Schema(
                        kind,
                        kind.id(),
                        List.of(),
                        Set.of(),
                        Map.of(),
                        Stream.of(EditAction.Verb.values()).collect(Collectors.toMap(verb -> verb, verb -> why))));
    }

    /** For a menu to say. It waits for nothing. */
    public Optional<String> whyNot(EditAction.Verb verb) {
        return Changes.locked(cluster)
                .or(() -> Optional.ofNullable(schema().refusals().get(verb))
                        .filter(why -> verb != EditAction.Verb.MODIFY || keepable.isEmpty()));
    }

    /** All that can be given with this verb. */
    public List<Setting> settings(EditAction.Verb verb) {
        Schema schema = schema();
        return Stream.<Setting>concat(
                        schema.settings().stream()
                                .filter(setting -> verb == EditAction.Verb.CREATE
                                        || !schema.fixed().contains(setting)),
                        keepable.stream()
                                .filter(setting -> schema.setting(setting.id()).isEmpty()))
                .toList();
    }

    /**
     * These entities with their notes. It may wait for the scheduler.
     *
     * @throws Fault when one does not exist
     */
    public List<Entity> entities(List<String> names) {
        Schema schema = schema();
        Map<String, Entity> found = new EditAction(schema, EditAction.Verb.MODIFY, names, Map.of())
                .entitiesIn(cluster.snapshot(schema.kind().parts()));
        Notes notes = Notes.document(documents, cluster, kind.id()).read();
        if (!keepable.isEmpty() && !found.keySet().containsAll(names)) {
            Set<String> mentioned = kind.mentioned(cluster);
            names.stream()
                    .filter(name -> mentioned.contains(name)
                            || (kind instanceof CredentialKind
                                    && !notes.of(name).isEmpty()))
                    .forEach(name -> found.putIfAbsent(name, new Entity(name, Map.of())));
        }
        List<String> unknown =
                names.stream().filter(name -> !found.containsKey(name)).toList();
        if (!unknown.isEmpty()) {
            throw Fault.failed("There is no " + schema.noun() + " " + Words.some(unknown) + ".");
        }
        return found.values().stream()
                .map(entity -> {
                    Map<String, String> values = new HashMap<>(notes.of(entity.name()));
                    values.keySet().removeIf(id -> schema.setting(id).isPresent());
                    values.putAll(entity.values());
                    return new Entity(entity.name(), values, entity.inherited());
                })
                .toList();
    }

    /**
     * @param typed by the settings' ids; an empty value unsets
     * @param seen the values that all of the entities had when the person looked; empty if nobody did
     * @throws Fault as bad input that names the setting
     */
    public List<Action> actions(
            EditAction.Verb verb,
            List<String> names,
            Map<String, String> typed,
            Map<String, String> seen,
            ZonedDateTime now) {
        Schema schema = schema();
        if (verb == EditAction.Verb.MODIFY && typed.isEmpty()) {
            throw Fault.badInput("Name something to change.");
        }
        List<String> items = names.stream()
                .map(name -> verb == EditAction.Verb.CREATE ? schema.kind().checkedName(name) : name)
                .distinct()
                .toList();
        Map<String, String> held = new HashMap<>();
        Map<String, String> kept = new HashMap<>();
        typed.forEach((id, text) -> (schema.setting(id).isPresent() ? held : kept)
                .put(id, setting(verb, id).normal(text, now)));
        List<Action> actions = new ArrayList<>();
        if (verb != EditAction.Verb.MODIFY || !held.isEmpty()) {
            Map<String, String> expected = new HashMap<>(seen);
            expected.keySet().retainAll(held.keySet());
            actions.add(new EditAction(schema, verb, items, held, expected));
        } else {
            // No scheduler's action is there to find a misspelt name.
            entities(items);
        }
        Notes notes = Notes.document(documents, cluster, kind.id()).read();
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>();
        for (String name : items) {
            wanted.put(
                    name,
                    verb == EditAction.Verb.DELETE
                            ? notes.of(name).keySet().stream().collect(Collectors.toMap(id -> id, id -> ""))
                            : kept);
        }
        wanted.values().removeIf(Map::isEmpty);
        if (!wanted.isEmpty()) {
            actions.add(NoteAction.of(documents, cluster, kind.id(), wanted).expecting(seen));
        }
        return actions;
    }

    private Setting setting(EditAction.Verb verb, String id) {
        Schema schema = schema();
        List<Setting> all = settings(verb);
        return all.stream()
                .filter(setting -> setting.id().equals(id))
                .findFirst()
                .orElseThrow(() -> schema.setting(id)
                        .map(fixed -> fixed.refusal("It can be given only when the " + schema.noun() + " is created."))
                        .or(() -> schema.lacking().entrySet().stream()
                                .filter(entry -> entry.getKey().id().equals(id))
                                .findFirst()
                                .map(entry -> entry.getKey().refusal(entry.getValue())))
                        .orElseGet(() -> all.size() > MOST_LISTED
                                ? Fault.badInput("There is no setting " + Words.quote(id) + " of a " + schema.noun()
                                        + " here; the command's --help lists them.")
                                : Fault.unknown(
                                        "setting of a " + schema.noun(),
                                        Words.oneLine(id),
                                        all.stream().map(Setting::id).toList())));
    }
}
