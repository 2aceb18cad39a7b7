package org.batchdeck.connector.config;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;

/** The document of a cluster's live changes, by their ids. */
public record Remembered(Map<String, LiveChange> changes) {
    static Document<Remembered> document(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "live-changes", Remembered.class, 1, new Remembered(Map.of()));
    }

    /**
     * With an edit that was done, in place of what that supersedes.
     *
     * @param fleeting as in {@link Effects}
     * @param filed whether the edit was written to the scheduler's files, and so took a new entity there with it
     */
    Remembered after(EditAction edit, Map<String, Set<String>> fleeting, boolean filed, Snapshot before, Instant now) {
        Map<String, LiveChange> all = new TreeMap<>(changes);
        String kind = edit.schema().kind().id();
        Map<String, Entity> entities = edit.entitiesIn(before);
        if (edit.verb() != EditAction.Verb.MODIFY) {
            Set<String> items = Set.copyOf(edit.items());
            all.values().removeIf(change -> change.kind().equals(kind) && items.contains(change.item()));
        }
        for (String item : edit.items()) {
            Set<String> unfiled = filed ? Set.of() : fleeting.getOrDefault(item, Set.of());
            LiveChange whole = new LiveChange(kind, EditAction.Verb.CREATE, item, Map.of(), "", Home.person(), now);
            LiveChange existence = changes.get(whole.id());
            if (edit.verb() != EditAction.Verb.MODIFY && unfiled.contains(edit.kind())) {
                if (existence == null || existence.verb() == edit.verb()) {
                    all.put(whole.id(), new LiveChange(kind, edit.verb(), item, edit.values(), "", Home.person(), now));
                }
            } else if (edit.verb() == EditAction.Verb.MODIFY
                    && existence != null
                    && existence.verb() == EditAction.Verb.CREATE
                    && !filed) {
                all.put(whole.id(), existence.with(edit.values()));
            } else {
                all.remove(whole.id());
                Map<String, String> had =
                        entities.containsKey(item) ? entities.get(item).values() : Map.of();
                for (Setting setting : edit.schema().settings()) {
                    edit.value(setting).ifPresent(value -> {
                        LiveChange old = all.remove(whole.id() + "/" + setting.id());
                        String earlier = old != null ? old.earlier() : had.getOrDefault(setting.id(), "");
                        if (unfiled.contains(setting.id()) && !setting.same(value, earlier)) {
                            all.put(
                                    whole.id() + "/" + setting.id(),
                                    new LiveChange(
                                            kind,
                                            edit.verb(),
                                            item,
                                            Map.of(setting.id(), value),
                                            earlier,
                                            Home.person(),
                                            now));
                        }
                    });
                }
            }
        }
        return new Remembered(all);
    }

    Remembered without(Collection<String> ids) {
        Map<String, LiveChange> all = new TreeMap<>(changes);
        ids.forEach(all::remove);
        return new Remembered(all);
    }
}
