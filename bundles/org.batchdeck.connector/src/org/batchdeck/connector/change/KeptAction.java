package org.batchdeck.connector.change;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/**
 * Changes what Batchdeck itself keeps about a cluster, and runs no command. In a change with other actions it comes
 * last, and is left out when none of those succeeded.
 */
public interface KeptAction extends OwnAction {
    /** @throws Fault when it was not written */
    void keep();

    @Override
    default Plan plan(Snapshot before) {
        return new Plan(List.of(), List.of());
    }

    @Override
    default Set<Part<?>> parts() {
        return Set.of();
    }
}
