package org.batchdeck.organization.internal.enrol;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Editing;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** What should hold for some users, or their places in accounts, against what does: the differences, and the few actions that remove them. */
final class Enrolment {
    private final Editing editing;
    private final Schema schema;
    private final Map<String, Entity> present = new HashMap<>();
    private final Notes notes;
    private final Map<String, Map<String, String>> wanted = new LinkedHashMap<>();

    /** @param setting null for a new user who gets none */
    record Difference(String user, boolean isNew, @Nullable Setting setting, String before, String after) {}

    Enrolment(Editing editing, Snapshot snapshot) {
        this.editing = editing;
        schema = editing.schema();
        schema.kind().entities(snapshot).forEach(user -> present.put(user.name(), user));
        notes = Notes.document(editing.documents(), editing.cluster(), Credential.USER)
                .read();
    }

    boolean exists(String user) {
        return present.containsKey(user);
    }

    /** Those that it has now. */
    List<String> accountsOf(String user) {
        return Words.items(valueOf(user, CredentialSetting.ACCOUNT_LIST.id()));
    }

    int size() {
        return wanted.size();
    }

    /**
     * @param values each in its setting's form, by their ids; an empty one unsets
     * @param joins accounts that the user gets besides the others
     */
    void want(String user, Map<String, String> values, List<String> joins) {
        Map<String, String> all = wanted.computeIfAbsent(user, key -> new HashMap<>());
        all.putAll(values);
        if (!joins.isEmpty()) {
            String id = CredentialSetting.ACCOUNT_LIST.id();
            Set<String> accounts = new TreeSet<>(Words.items(all.getOrDefault(id, valueOf(user, id))));
            accounts.addAll(joins);
            all.put(id, String.join(",", accounts));
        }
    }

    List<Difference> differences() {
        Map<String, Setting> settings = new LinkedHashMap<>();
        editing.settings(EditAction.Verb.CREATE).forEach(setting -> settings.put(setting.id(), setting));
        List<Difference> all = new ArrayList<>();
        wanted.forEach((user, values) -> {
            int first = all.size();
            settings.forEach((id, setting) -> {
                if (values.get(id) instanceof String value && !setting.same(value, valueOf(user, id))) {
                    all.add(new Difference(user, !exists(user), setting, valueOf(user, id), value));
                }
            });
            if (all.size() == first && !exists(user)) {
                all.add(new Difference(user, true, null, "", ""));
            }
        });
        return all;
    }

    /** Users who get the same share one action, and all notes share one. */
    List<Action> actions() {
        record Alike(EditAction.Verb verb, Map<String, String> values, Map<String, String> expected) {}
        Map<String, Alike> held = new LinkedHashMap<>();
        Map<String, Map<String, String>> kept = new LinkedHashMap<>();
        for (Difference one : differences()) {
            Alike edit = held.computeIfAbsent(
                    one.user(),
                    user -> new Alike(
                            one.isNew() ? EditAction.Verb.CREATE : EditAction.Verb.MODIFY,
                            new HashMap<>(),
                            new HashMap<>()));
            if (one.setting() instanceof Setting setting) {
                (schema.settings().contains(setting)
                                ? edit.values()
                                : kept.computeIfAbsent(one.user(), user -> new HashMap<>()))
                        .put(setting.id(), one.after());
                // A list that was built on the present one must not drop what someone adds meanwhile.
                if (!one.isNew() && setting.id().equals(CredentialSetting.ACCOUNT_LIST.id())) {
                    edit.expected().put(setting.id(), one.before());
                }
            }
        }
        held.values()
                .removeIf(edit ->
                        edit.verb() == EditAction.Verb.MODIFY && edit.values().isEmpty());
        Map<Alike, List<String>> users = new LinkedHashMap<>();
        held.forEach((user, edit) ->
                users.computeIfAbsent(edit, key -> new ArrayList<>()).add(user));
        List<Action> actions = new ArrayList<>();
        users.forEach((edit, names) ->
                actions.add(new EditAction(schema, edit.verb(), names, edit.values(), edit.expected())));
        if (!kept.isEmpty()) {
            actions.add(NoteAction.of(editing.documents(), editing.cluster(), Credential.USER, kept));
        }
        return actions;
    }

    private String valueOf(String user, String id) {
        Map<String, String> values = schema.setting(id).isEmpty()
                ? notes.of(user)
                : present.get(user) instanceof Entity entity ? entity.values() : Map.of();
        return values.getOrDefault(id, "");
    }
}
