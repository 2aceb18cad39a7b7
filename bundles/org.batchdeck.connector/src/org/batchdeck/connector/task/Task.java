package org.batchdeck.connector.task;

import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.jspecify.annotations.Nullable;

/** Periodic work on one cluster. Registered as a service, it is run by the agent, or else by the workbench. */
public interface Task {
    /** Lower case with dashes. */
    String id();

    /** It has one occurrence in each stretch of this length, counted from the epoch. One that was missed is dropped. */
    Duration every();

    /** Where tasks run one after another, lower ranks go first. */
    default int rank() {
        return 100;
    }

    /** Whether there is anything to do here. */
    boolean suits(Cluster cluster, Role role);

    /** Whether a second run does no harm, so that {@code agent --once} runs it even if its occurrence is taken. */
    default boolean repeatable() {
        return false;
    }

    /** For one that runs too often for the log: a run that fails or succeeds like the one before is noted only this often. */
    default Duration notedEvery() {
        return Duration.ZERO;
    }

    /** The least pause after a run that took this long. */
    default Duration restAfter(Duration took) {
        return Duration.ZERO;
    }

    /**
     * It is interrupted when the runner stops.
     *
     * @throws Fault when nothing was achieved
     */
    Done run(Cluster cluster, Role role);

    /**
     * What a run achieved.
     *
     * @param records how many it read, if that applies
     * @param failures a sentence for each part of the work that failed
     */
    record Done(@Nullable Long records, String sentence, List<String> failures) {}
}
