package org.batchdeck.connector.cluster;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/** What a cluster takes from an agent instead of its scheduler. */
public interface Upstream {
    Upstream NONE = new Upstream() {};

    /** Whether the history is a team's, which this process must leave to the team's agent. */
    default boolean follows() {
        return false;
    }

    /** Brings a mirror of the history up to date if that is due, and says why the history may lack something. */
    default Optional<String> catchUp() {
        return Optional.empty();
    }

    /** Those of these parts that an agent has read for everyone, while it keeps doing so. */
    default Snapshot published(Set<Part<?>> parts) {
        return Snapshot.EMPTY;
    }

    /**
     * Has a document rewritten where the team keeps it, if this is only a mirror of it.
     *
     * @param next gives the new file from the mirrored one, and is called again if another's change came first
     * @return false when it is to be written here
     */
    default boolean sends(String document, Supplier<byte[]> next) {
        return false;
    }

    default void close() {}
}
