package org.batchdeck.connector.driver;

import java.time.Instant;
import org.batchdeck.connector.cluster.Cluster;
import org.jspecify.annotations.Nullable;

/** The clock of a cluster that is a simulation being watched, and its controls. Any thread may call them, and only {@link #again} waits. */
public interface Playback {
    String UNCHANGEABLE = "A simulation that is being watched cannot be changed.";

    /**
     * @param iteration the number of instants at which something has happened since the run's period began
     * @param speed simulated seconds in a real one
     * @param end a sentence that says why it goes no further; null while it can
     */
    record Position(
            Instant time,
            long iteration,
            boolean moving,
            long speed,
            @Nullable String end) {}

    /** The cluster that it was opened from. */
    Cluster origin();

    /** What is simulated, as a sentence. */
    String description();

    /** The time of iteration 0. */
    Instant start();

    Position position();

    /** Up to when its history and recordings should be collected. While it moves, this follows its time in larger steps. */
    Instant collectable();

    void play();

    void pause();

    void setSpeed(long speed);

    /** Goes on as fast as it can, and pauses at this iteration. */
    void runTo(long iteration);

    /** The same run from its start, as a new cluster. */
    Cluster again();

    /** Ends it, and deletes what was collected. */
    void close();
}
