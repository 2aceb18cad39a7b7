package org.batchdeck.connector.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The undoing of a change that the audit log has, perhaps from long ago. */
record Undoing(String id, List<Action> actions, List<String> cautions) {
    /**
     * @param log newest first
     * @param wanted null for the last change that is not itself an undoing
     */
    static Undoing in(
            Cluster cluster, List<AuditEntry> log, @Nullable String wanted, Function<Reversal.Kept, Action> reviver) {
        AuditEntry entry = log.stream()
                .filter(one ->
                        wanted == null ? one.undoes() == null : wanted.strip().equalsIgnoreCase(one.id()))
                .findFirst()
                .orElseThrow(() -> Fault.badInput(
                        wanted == null
                                ? "This cluster's audit log has no change."
                                : "This cluster's audit log has no change " + Words.quote(wanted)
                                        + "; \"batchdeck show audit\" lists them."));
        String id = entry.id();
        Reversal undo = entry.undo();
        String name = (wanted == null ? "The last change" : "Change " + id) + " (" + entry.change() + ": "
                + entry.outcome() + ")";
        if (id == null || undo == null) {
            throw Fault.failed(name + " cannot be undone.");
        }
        if (AuditEntry.undoneAmong(log).contains(id)) {
            throw Fault.failed(name + " has been undone already.");
        }
        List<String> cautions = new ArrayList<>();
        List<Action> actions = undo.actions(cluster, reviver);
        Set<String> items =
                actions.stream().flatMap(action -> action.items().stream()).collect(Collectors.toSet());
        List<String> later = log.subList(0, log.indexOf(entry)).stream()
                .filter(one ->
                        !id.equals(one.undoes()) && one.allItems().stream().anyMatch(items::contains))
                .map(AuditEntry::change)
                .toList();
        if (!later.isEmpty()) {
            cautions.add("Later changes touched the same items: " + Words.some(later) + ".");
        }

        return new Undoing(id, actions, cautions);
    }
}
