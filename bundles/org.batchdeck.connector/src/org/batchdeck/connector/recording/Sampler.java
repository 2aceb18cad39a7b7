package org.batchdeck.connector.recording;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.model.Part;

/** Turns a picture of a cluster into samples. Registered as a service, it is called at each collection. */
public interface Sampler {
    /** What it needs to be read. */
    Set<Part<?>> parts();

    /** @param cluster shows the moment that is sampled, and never waits. A part that could not be read is unknown. */
    List<Sample> sample(Cluster cluster);
}
