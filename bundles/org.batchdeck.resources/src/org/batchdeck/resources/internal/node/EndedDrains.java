package org.batchdeck.resources.internal.node;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Forgets the kept reasons of drains that were lifted outside Batchdeck, lest one explain the node's next drain. */
@Component
public final class EndedDrains implements Task {
    private final Documents documents;

    @Activate
    public EndedDrains(@Reference Documents documents) {
        this.documents = documents;
    }

    @Override
    public String id() {
        return "ended-drains";
    }

    @Override
    public Duration every() {
        return Duration.ofMinutes(1);
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.machine().isPresent() && !cluster.upstream().follows() && KeptReason.isNeeded(cluster);
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        Notes notes = Notes.document(documents, cluster, Equipment.NODE.id()).read();
        Map<String, Map<String, String>> ended = new LinkedHashMap<>();
        if (notes.byName().values().stream()
                .anyMatch(values -> KeptReason.in(values).isPresent())) {
            // A reason is written after its drain, so nodes that are read after the notes show every drain among them.
            cluster.fresh(Set.of(Part.NODES)).get(Part.NODES).stream()
                    .filter(node -> node.state() != NodeState.UNKNOWN
                            && !KeptReason.lastsOn(node)
                            && KeptReason.in(notes.of(node.name())).isPresent())
                    .forEach(node -> ended.put(node.name(), KeptReason.NONE));
        }
        if (!ended.isEmpty()) {
            new NoteAction(
                            Notes.document(documents, cluster, Equipment.NODE.id()),
                            new NoteAction.Change(Equipment.NODE.id(), notes.touchedBy(ended), ended))
                    .keep();
        }
        return new Done(null, "Forgot " + Words.count(ended.size(), "reason") + ".", List.of());
    }
}
