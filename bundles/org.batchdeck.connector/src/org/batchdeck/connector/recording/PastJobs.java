package org.batchdeck.connector.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** The queue at a past moment, from the attempts that span it. */
final class PastJobs {
    private PastJobs() {}

    /** @param waiting the pending and suspended jobs as last recorded before then; null to infer them from the attempts */
    static List<Job> at(Instant time, List<Attempt> attempts, @Nullable List<Job> waiting) {
        Map<String, Job> jobs = new TreeMap<>(NaturalOrder::compare);
        if (waiting != null) {
            waiting.forEach(job -> jobs.put(job.id(), job));
        }

        // Earliest first, so that what an attempt did follows what the one before it did.
        for (Attempt attempt : attempts.reversed()) {
            JobTimes times = attempt.times();
            Instant start = times.start();
            Instant end = times.end();
            Job recorded = jobs.get(attempt.id());
            if (end != null && !end.isAfter(time) && attempt.state().ended()) {
                // It may have started and ended since the queue was recorded.
                if (recorded != null
                        && attempt.role() != Attempt.Role.REQUEUED
                        && recorded.times().start() == null
                        && Objects.equals(recorded.times().submit(), times.submit())) {
                    jobs.remove(attempt.id());
                }
            } else if (end != null && start != null && !start.isAfter(time)) {
                boolean suspended = recorded != null && recorded.state() == JobState.SUSPENDED;
                jobs.put(
                        attempt.id(),
                        started(attempt, suspended ? JobState.SUSPENDED : JobState.RUNNING, start, end, time));
            } else if (end != null) {
                jobs.putIfAbsent(attempt.id(), pending(attempt, time));
            }
        }
        return List.copyOf(jobs.values());
    }

    /** The history has a job's totals, so each of its nodes is taken to hold an equal share. */
    static Map<String, Resources> heldByHost(List<Job> jobs) {
        Map<String, List<Resources>> shares = new HashMap<>();
        for (Job job : jobs) {
            List<String> hosts =
                    job.hosts() == null || job.state() != JobState.RUNNING ? List.of() : HostList.expand(job.hosts());
            Resources all = job.resources();
            for (int index = 0; index < hosts.size(); index++) {
                shares.computeIfAbsent(hosts.get(index), host -> new ArrayList<>())
                        .add(new Resources(
                                share(all.cores(), index, hosts.size()),
                                1,
                                share(all.gpus(), index, hosts.size()),
                                all.memoryBytes() == null ? null : all.memoryBytes() / hosts.size()));
            }
        }
        Map<String, Resources> held = new HashMap<>();
        shares.forEach((host, parts) -> held.put(
                host,
                new Resources(
                        narrow(Totals.sum(parts, Resources::cores)),
                        1,
                        narrow(Totals.sum(parts, Resources::gpus)),
                        Totals.sum(parts, Resources::memoryBytes))));
        return held;
    }

    /** As in all figures, time spent suspended is spread evenly over the attempt. */
    private static Job started(Attempt attempt, JobState state, Instant start, Instant end, Instant time) {
        JobTimes times = attempt.times();
        long whole = Duration.between(start, end).toSeconds();
        long part = Duration.between(start, time).toSeconds();
        long run = times.runSeconds() == null || whole == 0 ? part : part * times.runSeconds() / whole;
        return new Job(
                attempt.id(),
                Objects.toString(attempt.name(), ""),
                state,
                "",
                attempt.credentials(),
                attempt.allocated(),
                new JobTimes(times.submit(), times.eligible(), start, null, run, times.limitSeconds()),
                new Standing(null, null, null, null, null),
                attempt.hosts(),
                Map.of());
    }

    private static Job pending(Attempt attempt, Instant time) {
        JobTimes times = attempt.times();
        Instant eligible = times.eligible();
        Eligibility eligibility =
                eligible == null ? null : eligible.isAfter(time) ? Eligibility.BLOCKED : Eligibility.ELIGIBLE;
        Resources wanted =
                times.start() == null ? new Resources(attempt.requestedCores(), null, null, null) : attempt.allocated();
        return new Job(
                attempt.id(),
                Objects.toString(attempt.name(), ""),
                JobState.PENDING,
                "",
                attempt.credentials(),
                wanted,
                new JobTimes(
                        times.submit(),
                        eligibility == Eligibility.ELIGIBLE ? eligible : null,
                        null,
                        null,
                        0L,
                        times.limitSeconds()),
                new Standing(eligibility, null, null, null, null),
                null,
                Map.of());
    }

    private static @Nullable Integer share(@Nullable Integer total, int index, int hosts) {
        return total == null ? null : total / hosts + (index < total % hosts ? 1 : 0);
    }

    private static @Nullable Integer narrow(@Nullable Long count) {
        return count == null ? null : count.intValue();
    }
}
