package org.batchdeck.connector.change;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/**
 * Changes what Batchdeck itself keeps about a cluster, and runs no command. In a change with other actions it comes
 * last, and is left out when none of those succeeded. Its {@link #only} gives a kept action too, and is asked to
 * leave out the items that failed.
 */
public interface KeptAction extends OwnAction {
    /** Makes the actions of one kind again from the audit log. Each kind that can be undone later registers one as a service. */
    interface Reviver {
        String kind();

        KeptAction revive(Cluster cluster, String saved);
    }

    /** What its kind's {@link Reviver} needs; empty if it has none. */
    default Optional<String> saved() {
        return Optional.empty();
    }

    /**
     * Writes, before the change's first command, what a crash or a dropped link must not lose.
     *
     * @throws Fault when it was not written; no command runs then
     */
    default void keepAhead() {}

    /** Takes {@link #keepAhead} back. It is asked of the items whose commands failed or never ran. */
    default void withdraw() {}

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
