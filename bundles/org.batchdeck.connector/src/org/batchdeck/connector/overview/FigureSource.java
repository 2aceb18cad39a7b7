package org.batchdeck.connector.overview;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;

/** Contributes to the Overview when registered as a service. */
public interface FigureSource {
    /** Sources appear in rising order. Jobs are at 10, nodes at 20, the scheduler at 30 and queues at 50. */
    int order();

    Set<Part<?>> parts();

    /** Whether it may take long. A screen then shows {@link #figures(Snapshot)} until the whole answer is there. */
    default boolean slow() {
        return false;
    }

    /** A part may be unknown; its figures are then unknown too, not absent and not 0. */
    List<Figure> figures(Snapshot snapshot);

    /** For a source that also shows what Batchdeck keeps about the cluster. It may wait. */
    default List<Figure> figures(Cluster cluster, Snapshot snapshot) {
        return figures(snapshot);
    }
}
