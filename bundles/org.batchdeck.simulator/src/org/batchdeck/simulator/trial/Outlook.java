package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyModel;
import org.jspecify.annotations.Nullable;

/**
 * When the waiting jobs of a live queue start, if no other is submitted and each runs to its time limit.
 *
 * @param starts the earliest first, and the unknown last
 */
public record Outlook(Instant time, List<Start> starts, List<Notice> notices) {
    public static final Set<Part<?>> PARTS = Set.of(
            Part.JOBS,
            Part.NODES,
            Part.QUEUES,
            Part.CREDENTIALS,
            Part.SHARES,
            Part.LIMITS,
            Part.RESERVATIONS,
            Part.POLICY,
            Part.SCHEDULER);

    /**
     * @param time null when it cannot be told
     * @param hosts a {@link HostList}
     * @param basis what the time assumes, or why there is none
     */
    public record Start(
            Job job, @Nullable Instant time, @Nullable String hosts, String basis) {}

    /**
     * Interrupting the thread cancels it.
     *
     * @param zone in which reservations repeat
     * @param wanted the jobs to tell of; it looks no further than their starts
     */
    public static Outlook of(Snapshot snapshot, PolicyModel policy, ZoneId zone, Predicate<Job> wanted) {
        Reading<List<Job>> jobs = snapshot.reading(Part.JOBS).orElseThrow();
        if (snapshot.get(Part.JOBS).stream().noneMatch(job -> job.state() == JobState.PENDING && wanted.test(job))) {
            return new Outlook(jobs.time(), List.of(), List.of());
        }
        return new Forecaster(snapshot, policy, zone, jobs.time().getEpochSecond()).outlook(wanted);
    }
}
