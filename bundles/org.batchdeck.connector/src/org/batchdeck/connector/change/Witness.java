package org.batchdeck.connector.change;

import java.util.List;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Snapshot;

/** Follows every change, when it is registered as a service. */
public interface Witness {
    /** Sentences for an action's preview. It may wait for the scheduler. */
    List<String> warnings(Cluster cluster, Action action, Effects effects);

    /** As above, knowing all actions of the change. */
    default List<String> warnings(Cluster cluster, Action action, Effects effects, List<? extends Action> change) {
        return warnings(cluster, action, effects);
    }

    /**
     * @param deeds the actions of one change, in order
     * @param after as it was last read back; empty if it never was
     * @throws Fault which becomes a notice of the outcome
     */
    void saw(Cluster cluster, List<Deed> deeds, Snapshot before, Snapshot after);

    /**
     * @param action on the items that were read back as done
     * @param filed whether all of its file edits were written
     */
    record Deed(Action action, Effects effects, boolean filed) {}
}
