package org.batchdeck.connector.cluster;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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
     * @param draft writes the new file, from the mirrored one, to a path. It is called again if another's change came first
     * @return false when it is to be written here
     */
    default boolean sends(String document, Consumer<Path> draft) {
        return false;
    }

    /** Makes what this process has written usable by the team. */
    default void share() {}

    default void close() {}
}
