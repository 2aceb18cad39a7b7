package org.batchdeck.diagnostics.internal.trigger;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.role.Permission;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Changes triggers or their switches, which are notes. Unlike other notes, what it takes depends on what they say. */
public record TriggerChange(String describe, List<String> cautions, NoteAction notes) implements KeptAction {
    private static final String KIND = "trigger keep";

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
            NoteAction notes = (NoteAction) new NoteAction.Revival(documents).revive(cluster, saved);
            return restoring(
                    notes.change().kind().equals(Consent.KIND)
                            ? new NoteAction(new Consent(documents, cluster).document(), notes.change())
                            : notes);
        }
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public Optional<String> saved() {
        return notes.saved();
    }

    @Override
    public List<String> items() {
        return notes.items();
    }

    @Override
    public TriggerChange only(List<String> some) {
        return new TriggerChange(describe, cautions, notes.only(some));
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
    public void keep() {
        notes.keep();
    }

    @Override
    public Set<Permission> permissions(String user, Snapshot before) {
        Set<Permission> needed = EnumSet.of(Permission.TRIGGERS);
        Notes wanted = new Notes(Map.of()).with(notes.change().wanted());
        if (notes.change().kind().equals(TriggerBook.KIND)) {
            wanted.byName()
                    .keySet()
                    .forEach(name -> Trigger.of(name, wanted).permission().ifPresent(needed::add));
        } else if (wanted.settings(TriggerBook.SWITCHES, Unattended.class).is(Unattended.PROGRAMS)) {
            needed.add(Permission.COMMANDS);
        }
        return needed;
    }

    @Override
    public List<Action> undoing(Snapshot before) {
        return notes.undoing(before).stream()
                .<Action>map(back -> restoring((NoteAction) back))
                .toList();
    }

    private static TriggerChange restoring(NoteAction notes) {
        return new TriggerChange(
                "Put " + Words.named(notes.change().kind(), notes.items()) + " back as before", List.of(), notes);
    }
}
