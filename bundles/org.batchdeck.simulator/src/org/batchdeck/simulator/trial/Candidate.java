package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** A job of a live queue, on its way through a forecast. */
final class Candidate {
    /** The time limit of a job that has none. */
    static final long ENDLESS = 3650L * 86_400;

    final Job job;
    final RecordedJob record;
    final List<String> assumptions = new ArrayList<>();
    /** Null when its queue has no nodes for it. */
    @Nullable
    Entrant entrant;
    /** Why it is left out; null when it takes part. */
    @Nullable
    String obstacle;
    /** The nodes that it may never have. */
    BitSet barred = new BitSet();
    /** How many things must happen before it is eligible. */
    int awaited;
    /** Added to its rank. */
    long offset;

    long start = Simulation.NEVER;
    int[] nodes = {};

    /** A running job is one of the time that it has left. */
    Candidate(Job job, long now, long horizon) {
        this.job = job;
        JobTimes times = job.times();
        long limit = times.limitSeconds() instanceof Long given && given > 0 ? Math.min(given, ENDLESS) : ENDLESS;
        long left = switch (job.state()) {
            case PENDING -> limit;
            case COMPLETING -> 1;
            default ->
                Math.max(
                        1,
                        job.latestEnd()
                                .map(end -> Math.min(limit, end.getEpochSecond() - now))
                                .orElse(limit));
        };
        long submit =
                times.submit() == null ? now : Math.min(now, times.submit().getEpochSecond());
        long eligible = times.eligible() == null
                ? submit
                : Math.max(submit, times.eligible().getEpochSecond());
        Resources size = job.resources();
        record = new RecordedJob(
                job.id(),
                job.name(),
                job.credentials(),
                true,
                true,
                submit,
                eligible,
                now,
                horizon,
                left,
                left,
                new Resources(
                        Math.max(1, Objects.requireNonNullElse(size.cores(), 1)),
                        size.nodes(),
                        size.gpus(),
                        size.memoryBytes()),
                Double.NaN,
                Double.NaN,
                job.hosts(),
                null);
    }

    boolean waits() {
        return job.state() == JobState.PENDING;
    }

    String reason() {
        return job.standing().reason() == null ? "" : " (" + job.standing().reason() + ")";
    }
}
