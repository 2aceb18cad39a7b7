package org.batchdeck.connector.edit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;

/**
 * Creates, modifies or deletes entities of one kind.
 *
 * @param values by the ids of the schema's settings, each in its form. To modify: only what changes, where empty unsets.
 * @param expected what an entity must still have, or else it is left alone: someone has changed it meanwhile
 */
public record EditAction(
        Schema schema, Verb verb, List<String> items, Map<String, String> values, Map<String, String> expected)
        implements Action {
    /** What is done. */
    public enum Verb {
        CREATE("Create"),
        MODIFY("Modify"),
        DELETE("Delete");

        private final String phrase;

        Verb(String phrase) {
            this.phrase = phrase;
        }

        public String phrase() {
            return phrase;
        }
    }

    /** As an audit log or a document keeps it. */
    public record Saved(
            String kind, Verb verb, List<String> items, Map<String, String> values, Map<String, String> expected) {
        public EditAction on(Cluster cluster) {
            return new EditAction(
                    Schema.of(cluster, kind)
                            .orElseThrow(
                                    () -> Fault.failed("Cluster " + cluster.name() + " has no " + kind + " to edit.")),
                    verb,
                    items,
                    values,
                    expected);
        }
    }

    /** The values keep the schema's order, so that the same edit always gives the same commands. */
    public EditAction {
        Map<String, String> ordered = new LinkedHashMap<>();
        for (Setting setting : schema.settings()) {
            String value = values.get(setting.id());
            if (value != null && (verb == Verb.MODIFY || !value.isEmpty())) {
                ordered.put(setting.id(), value);
            }
        }
        values = Collections.unmodifiableMap(ordered);
    }

    public EditAction(Schema schema, Verb verb, List<String> items, Map<String, String> values) {
        this(schema, verb, items, values, Map.of());
    }

    public Saved saved() {
        return new Saved(schema.kind().id(), verb, items, values, expected);
    }

    /** Present, perhaps as empty text, when the edit touches this setting. */
    public Optional<String> value(Setting setting) {
        return Optional.ofNullable(values.get(setting.id()));
    }

    @Override
    public String kind() {
        return schema.kind().id() + " " + Words.id(verb.name());
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        if (schema.kind() instanceof Equipment) {
            boolean opening = schema.kind() == Equipment.QUEUE
                    && verb == Verb.MODIFY
                    && values.keySet().equals(Set.of(QueueSetting.STATE.id()));
            return Set.of(opening ? Permission.QUEUE_STATE : Permission.CONFIGURATION);
        }
        if (schema.kind() instanceof PolicyKind) {
            return Set.of(Permission.CONFIGURATION);
        }
        if (!parts().contains(Part.CREDENTIALS)) {
            return Set.of(Permission.OTHER);
        }
        return value(CredentialSetting.LEVEL)
                        .or(() -> value(CredentialSetting.COORDINATORS))
                        .isPresent()
                ? Set.of(Permission.CREDENTIALS, Permission.ROLES)
                : Set.of(Permission.CREDENTIALS);
    }

    /** Its schema is the driver's consent. */
    @Override
    public List<String> needs() {
        return List.of();
    }

    @Override
    public String describe() {
        String what = schema.named(items);
        return verb.phrase + " " + what + (verb == Verb.MODIFY ? ": " + Words.some(List.copyOf(values.keySet())) : "");
    }

    @Override
    public EditAction only(List<String> some) {
        return new EditAction(schema, verb, some, values, expected);
    }

    @Override
    public Set<Part<?>> parts() {
        return schema.kind().partsFor(this);
    }

    /** Its entities as a snapshot has them, by name. Those that are not there are left out. */
    public Map<String, Entity> entitiesIn(Snapshot snapshot) {
        Set<String> wanted = new HashSet<>(items);
        Map<String, Entity> found = new LinkedHashMap<>();
        schema.kind().entities(snapshot).stream()
                .filter(one -> wanted.contains(one.name()))
                .forEach(one -> found.put(one.name(), one));
        return found;
    }

    /** The settings in which an entity is not as this would have it. */
    public List<Setting> differencesIn(Entity entity) {
        return differences(values, entity);
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Map<String, Entity> found = entitiesIn(before);
        Map<String, Result> results = new LinkedHashMap<>();
        for (String name : items) {
            Entity entity = found.get(name);
            if (schema.refusals().get(verb) instanceof String why) {
                results.put(name, new Result(Result.Verdict.FAILED, why));
            } else if ((entity != null) == (verb == Verb.CREATE)) {
                results.put(
                        name,
                        new Result(
                                Result.Verdict.FAILED,
                                entity == null ? "There is no such " + schema.noun() + "." : "It exists already."));
            } else if (entity != null
                    && verb == Verb.MODIFY
                    && differencesIn(entity).isEmpty()
                    && !takesBackUnapplied(entity)) {
                results.put(name, new Result(Result.Verdict.UNCHANGED, "It is so already."));
            } else if (entity != null && !differences(expected, entity).isEmpty() && !takesBackUnapplied(entity)) {
                List<String> changed = differences(expected, entity).stream()
                        .map(one -> one.description().label())
                        .toList();
                results.put(
                        name,
                        new Result(
                                Result.Verdict.FAILED, "It has been changed meanwhile: " + Words.some(changed) + "."));
            }
        }
        return results;
    }

    @Override
    public List<String> warnings(Snapshot before) {
        return warnings(before, Earlier.NOTHING);
    }

    @Override
    public List<String> warnings(Snapshot before, Earlier earlier) {
        return items.isEmpty() ? List.of() : schema.kind().warnings(this, before, earlier);
    }

    @Override
    public boolean isGrave(Snapshot before) {
        return schema.kind().isGrave(this, before);
    }

    @Override
    public Optional<Set<String>> reached(Snapshot before, Snapshot after) {
        Map<String, Entity> found = entitiesIn(after);
        return Optional.of(items.stream()
                .filter(name -> found.get(name) instanceof Entity entity
                        ? verb != Verb.DELETE && differencesIn(entity).isEmpty()
                        : verb == Verb.DELETE)
                .collect(Collectors.toSet()));
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        Verb back = switch (verb) {
            case CREATE -> Verb.DELETE;
            case MODIFY -> Verb.MODIFY;
            case DELETE -> Verb.CREATE;
        };
        if (items.isEmpty() || schema.refusals().containsKey(back)) {
            return List.of();
        }
        if (verb == Verb.CREATE) {
            return List.of(new EditAction(schema, back, items, Map.of(), values));
        }
        Map<Map<String, String>, List<String>> alike = new LinkedHashMap<>();
        for (Entity entity : entitiesIn(before).values()) {
            Map<String, String> earlier = verb == Verb.DELETE
                    ? entity.values()
                    : differencesIn(entity).stream().collect(Collectors.toMap(Setting::id, entity::value));
            alike.computeIfAbsent(earlier, key -> new ArrayList<>()).add(entity.name());
        }
        return alike.entrySet().stream()
                .<Action>map(entry -> new EditAction(schema, back, entry.getValue(), entry.getKey(), values))
                .toList();
    }

    @Override
    public List<Action> undoingParts(Snapshot before, Snapshot after) {
        Map<String, Entity> earlier = entitiesIn(before);
        List<Action> undo = new ArrayList<>();
        entitiesIn(after).forEach((name, now) -> {
            Entity was = earlier.get(name);
            Map<String, String> reached = schema.settings().stream()
                    .filter(setting -> values.containsKey(setting.id())
                            && (was == null || !setting.same(was.value(setting), now.value(setting))))
                    .collect(Collectors.toMap(Setting::id, now::value));
            if (verb == Verb.CREATE || !reached.isEmpty()) {
                undo.addAll(new EditAction(schema, verb, List.of(name), reached).undoing(before));
            }
        });
        return undo;
    }

    /** Whether the entity is not as expected only because that awaits a restart, so that the scheduler's files still need this. */
    private boolean takesBackUnapplied(Entity entity) {
        List<Setting> unapplied = differences(expected, entity);
        return unapplied.stream().anyMatch(Setting::needsRestart)
                && Collections.disjoint(unapplied, differencesIn(entity));
    }

    private List<Setting> differences(Map<String, String> wanted, Entity entity) {
        return schema.settings().stream()
                .filter(setting ->
                        wanted.get(setting.id()) instanceof String value && !setting.same(value, entity.value(setting)))
                .toList();
    }
}
