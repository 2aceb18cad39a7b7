package org.batchdeck.connector.change;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.setting.Setting;
import org.jspecify.annotations.Nullable;

/**
 * One setting that a change to a policy touched, or one thing that it created or deleted, as the audit log keeps it.
 *
 * @param setting its id; empty for a thing that has none set
 * @param before in the setting's form; empty when it was not set
 */
public record Amendment(String kind, EditAction.Verb verb, String item, String setting, String before, String after) {

    /**
     * One of them with the change that it is part of.
     *
     * @param result the word of its item's verdict
     * @param undo as in the audit log's column
     * @param undoes the id of the change that this one takes back
     */
    public record Logged(
            String change,
            Instant time,
            String cluster,
            String person,
            String result,
            String undo,
            @Nullable String undoes,
            Amendment amendment) {}

    /** Only policies have a history by setting: an edit of all nodes would make its entry huge. */
    static List<Amendment> in(Preview preview) {
        List<Amendment> all = new ArrayList<>();
        for (Preview.Planned planned : preview.planned()) {
            if (planned.agreed() instanceof EditAction edit && edit.schema().kind() instanceof PolicyKind) {
                Map<String, Entity> found = edit.entitiesIn(preview.before());
                edit.items()
                        .forEach(item -> all.addAll(of(edit, found.getOrDefault(item, new Entity(item, Map.of())))));
            }
        }
        return all;
    }

    private static List<Amendment> of(EditAction edit, Entity was) {
        String kind = edit.schema().kind().id();
        List<Setting> touched = edit.verb() == EditAction.Verb.DELETE
                ? edit.schema().settings().stream()
                        .filter(setting -> !was.value(setting).isEmpty())
                        .toList()
                : edit.differencesIn(was);
        return touched.isEmpty()
                ? List.of(new Amendment(kind, edit.verb(), was.name(), "", "", ""))
                : touched.stream()
                        .map(setting -> new Amendment(
                                kind,
                                edit.verb(),
                                was.name(),
                                setting.id(),
                                was.value(setting),
                                edit.value(setting).orElse("")))
                        .toList();
    }
}
