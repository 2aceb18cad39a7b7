package org.batchdeck.connector.driver;

import java.time.Duration;
import java.util.Set;
import org.batchdeck.connector.transport.Transport;

/** One kind of scheduler. */
public interface Driver {
    /** What {@code cluster add --scheduler} takes, such as {@code slurm}. */
    String id();

    /** The scheduler's name for people. */
    String title();

    Set<Capability> capabilities();

    /** How often its clusters are read while a view is open. */
    default Duration pollInterval() {
        return Duration.ofSeconds(30);
    }

    /** Prepares to read one cluster. This returns at once and contacts nothing. */
    Session open(Profile profile, Transport transport);
}
