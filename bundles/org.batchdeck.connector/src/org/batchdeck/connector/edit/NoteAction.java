package org.batchdeck.connector.edit;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Changes the {@link Notes} of some entities, unless someone else has changed the same ones meanwhile. */
public record NoteAction(Document<Notes> document, Change change) implements KeptAction {
    private static final String KIND = "notes keep";

    /** Each map has values by entity and then by setting. An empty value is no note. */
    public record Change(String kind, Map<String, Map<String, String>> seen, Map<String, Map<String, String>> wanted) {}

    /** Lets it be undone from the audit log. */
    @Component
    public static final class Revival implements KeptAction.Reviver {
        private final Documents documents;

        @Activate
        public Revival(@Reference Documents documents) {
            this.documents = documents;
        }

        @Override
        public String kind() {
            return KIND;
        }

        @Override
        public KeptAction revive(Cluster cluster, String saved) {
            Change change = JsonFile.fromText(saved, Change.class);
            return new NoteAction(Notes.document(documents, cluster, change.kind()), change);
        }
    }

    /** @param wanted values by entity and then by setting; an empty one removes the note */
    public static NoteAction of(
            Documents documents, Cluster cluster, String kind, Map<String, Map<String, String>> wanted) {
        Document<Notes> document = Notes.document(documents, cluster, kind);
        return new NoteAction(document, new Change(kind, document.read().touchedBy(wanted), wanted));
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        Permission own = Permission.of(change.kind());
        boolean credits = change.wanted().values().stream()
                .anyMatch(values -> values.containsKey(CredentialSetting.CREDITS.id()));
        return credits ? EnumSet.of(own, Permission.CHARGING) : Set.of(own);
    }

    @Override
    public Optional<String> saved() {
        return Optional.of(JsonFile.textOf(change));
    }

    @Override
    public String describe() {
        Map<String, Set<String>> byId = new TreeMap<>();
        change.wanted()
                .values()
                .forEach(values -> values.forEach((id, value) ->
                        byId.computeIfAbsent(id, key -> new HashSet<>()).add(value)));
        String of = " of " + Words.named(change.kind(), items());
        if (byId.values().stream().allMatch(Set.of("")::equals)) {
            return "Forget the " + Words.some(List.copyOf(byId.keySet())) + of;
        }
        return "Note the "
                + Words.some(byId.entrySet().stream()
                        .map(note -> note.getKey()
                                + (note.getValue().size() == 1
                                        ? " "
                                                + Words.quote(note.getValue()
                                                        .iterator()
                                                        .next())
                                        : ""))
                        .toList())
                + of;
    }

    @Override
    public List<String> items() {
        return List.copyOf(change.wanted().keySet());
    }

    @Override
    public NoteAction only(List<String> some) {
        Map<String, Map<String, String>> wanted = new LinkedHashMap<>(change.wanted());
        wanted.keySet().retainAll(new HashSet<>(some));
        return new NoteAction(document, new Change(change.kind(), new Notes(change.seen()).touchedBy(wanted), wanted));
    }

    @Override
    public Map<String, Result> passedOver(Snapshot before) {
        Map<String, Result> results = new LinkedHashMap<>();
        document.read().touchedBy(change.wanted()).forEach((name, present) -> {
            if (present.equals(change.wanted().get(name))) {
                results.put(name, new Result(Result.Verdict.UNCHANGED, "Its notes are so already."));
            } else if (!present.equals(change.seen().get(name))) {
                results.put(name, new Result(Result.Verdict.FAILED, "Its notes have been changed meanwhile."));
            }
        });
        return results;
    }

    @Override
    public void keep() {
        document.change(notes -> {
            if (!notes.touchedBy(change.wanted()).equals(change.seen())) {
                throw Fault.failed("Someone has changed the same notes meanwhile; ask for it again.");
            }
            return notes.with(change.wanted());
        });
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return List.of(new NoteAction(document, new Change(change.kind(), change.wanted(), change.seen())));
    }

    /** As someone saw all of its entities, who is then told of a change since. */
    NoteAction expecting(Map<String, String> values) {
        Map<String, Map<String, String>> seen = new LinkedHashMap<>();
        change.seen()
                .forEach((name, present) -> seen.put(
                        name,
                        present.keySet().stream()
                                .collect(Collectors.toMap(
                                        id -> id, id -> values.getOrDefault(id, present.getOrDefault(id, ""))))));
        return new NoteAction(document, new Change(change.kind(), seen, change.wanted()));
    }
}
