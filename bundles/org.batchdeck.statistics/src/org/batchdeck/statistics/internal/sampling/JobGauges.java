package org.batchdeck.statistics.internal.sampling;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** The gauges that follow from jobs. */
final class JobGauges {
    private JobGauges() {}

    /** @param seen when the jobs were read */
    static void put(List<Job> jobs, Instant seen, Values values) {
        int[] byState = new int[JobState.values().length];
        int[] byEligibility = new int[Eligibility.values().length];
        List<Job> running = new ArrayList<>();
        List<Job> eligible = new ArrayList<>();
        for (Job job : jobs) {
            byState[job.state().ordinal()]++;
            Eligibility eligibility = job.standing().eligibility();
            if (job.state() == JobState.RUNNING) {
                running.add(job);
            } else if (job.state() == JobState.PENDING && eligibility != null) {
                byEligibility[eligibility.ordinal()]++;
                if (eligibility == Eligibility.ELIGIBLE) {
                    eligible.add(job);
                }
            }
        }
        values.put(Gauge.JOBS_RUNNING, running.size())
                .put(Gauge.JOBS_COMPLETING, byState[JobState.COMPLETING.ordinal()])
                .put(Gauge.JOBS_SUSPENDED, byState[JobState.SUSPENDED.ordinal()])
                .put(Gauge.JOBS_PENDING, byState[JobState.PENDING.ordinal()])
                .put(Gauge.JOBS_ELIGIBLE, eligible.size())
                .put(Gauge.JOBS_BLOCKED, byEligibility[Eligibility.BLOCKED.ordinal()])
                .put(Gauge.JOBS_HELD, byEligibility[Eligibility.HELD.ordinal()])
                .put(Gauge.JOBS_ERROR, byEligibility[Eligibility.ERROR.ordinal()])
                .put(
                        Gauge.CORES_RUNNING,
                        Totals.sum(running, job -> job.resources().cores()))
                .put(
                        Gauge.CORES_WANTED,
                        Totals.sum(eligible, job -> job.resources().cores()))
                .put(Gauge.JOB_EFFICIENCY, efficiency(running));
        LongSummaryStatistics waits = eligible.stream()
                .flatMap(job -> Stream.ofNullable(job.times().submit()))
                .mapToLong(submit -> Math.max(0, seen.getEpochSecond() - submit.getEpochSecond()))
                .summaryStatistics();
        if (waits.getCount() > 0) {
            values.put(Gauge.PENDING_MEAN, waits.getAverage()).put(Gauge.PENDING_MAX, waits.getMax());
        }
    }

    private static @Nullable Double efficiency(List<Job> running) {
        double used = 0;
        double allocated = 0;
        for (Job job : running) {
            Double cpu = job.details().use().cpuSeconds();
            Integer cores = job.resources().cores();
            Long seconds = job.times().runSeconds();
            if (cpu != null && cores != null && seconds != null) {
                used += cpu;
                allocated += (double) cores * seconds;
            }
        }
        return Totals.ratio(used, allocated);
    }
}
