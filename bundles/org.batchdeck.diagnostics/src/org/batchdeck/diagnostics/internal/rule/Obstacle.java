package org.batchdeck.diagnostics.internal.rule;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.rule.Look;

/** What the rules make of the cause that a driver reads in a job's reason for waiting. */
public enum Obstacle {
    BROKEN_DEPENDENCY,
    NO_SUCH_NODE,
    /** The job alone asks for more than a limit allows, so waiting does not help. */
    TOO_LARGE,
    /** Other jobs use a limit up. */
    LIMIT,
    LICENSE,
    OTHER;

    /** For one pass over the jobs, which share a few reasons. */
    public static Function<Job, Obstacle> reader(Look look) {
        Optional<Driver> driver = look.cluster().driver();
        Map<String, Obstacle> known = new HashMap<>();
        return job -> job.state() != JobState.PENDING || job.standing().reason() == null
                ? OTHER
                : known.computeIfAbsent(
                        job.standing().reason(),
                        reason -> driver.stream()
                                .flatMap(one -> one.causes(job, Map.of()).stream())
                                .map(Obstacle::of)
                                .findFirst()
                                .orElse(OTHER));
    }

    private static Obstacle of(Cause cause) {
        return switch (cause.kind()) {
            case BROKEN_DEPENDENCY -> BROKEN_DEPENDENCY;
            case UNSATISFIABLE -> NO_SUCH_NODE;
            case SIZE -> TOO_LARGE;
            case LIMIT -> cause.alone() ? TOO_LARGE : LIMIT;
            case LICENSE -> LICENSE;
            default -> OTHER;
        };
    }
}
