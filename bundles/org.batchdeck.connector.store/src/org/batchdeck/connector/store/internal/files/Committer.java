package org.batchdeck.connector.store.internal.files;

import java.time.InstantSource;
import java.util.function.Function;

/** Changes a cluster's attempts. */
public record Committer(ClusterFolder folder, InstantSource clock) {
    /** As {@link Transaction#commit}. */
    public Manifest commit(Function<Edition, Manifest> change) {
        return new Transaction<>(folder, clock).commit(folder::version, change);
    }
}
