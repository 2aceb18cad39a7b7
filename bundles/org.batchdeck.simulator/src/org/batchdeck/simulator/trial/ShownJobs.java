package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Sanction;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.priority.Ranking;
import org.jspecify.annotations.Nullable;

/** The jobs of a run, as a scheduler would list them. They have their real ids and names. */
record ShownJobs(Plant plant) {
    List<Job> live(List<SimulatedJob> live, Simulation simulation, Ranking ranking) {
        long now = simulation.now();
        Map<SimulatedJob, Long> promised = simulation.reservations();
        return live.stream()
                .map(job -> {
                    RecordedJob record = TrialRun.recordOf(job);
                    JobState state = stateOf(job);
                    Standing standing = standing(job, simulation.hindrance(job), promised.get(job), (long)
                            Math.floor(ranking.priority(job, now)));
                    JobDetails.Use use = !job.started()
                            ? JobDetails.Use.UNKNOWN
                            : new JobDetails.Use(
                                    null,
                                    plant.hosts().get(job.firstNode()).name(),
                                    now - job.start() - job.runSeconds(now),
                                    cpuSeconds(job, now),
                                    peakMemory(job),
                                    null);
                    return new Job(
                            record.id(),
                            record.name(),
                            state,
                            state.name(),
                            record.credentials(),
                            size(job),
                            times(job, now),
                            standing,
                            hosts(job),
                            new JobDetails(JobDetails.Asked.UNKNOWN, JobDetails.Program.UNKNOWN, use),
                            Map.of());
                })
                .toList();
    }

    Attempt attempt(SimulatedJob job, long now) {
        RecordedJob record = TrialRun.recordOf(job);
        boolean requeued = job.endedBy()
                .filter(it -> it.action() == Sanction.Action.REQUEUE)
                .isPresent();
        return new Attempt(
                record.id(),
                record.name().isEmpty() ? null : record.name(),
                stateOf(job),
                requeued || !record.counts() ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                record.credentials(),
                size(job),
                record.cores(),
                times(job, now),
                new Attempt.Outcome(cpuSeconds(job, now), peakMemory(job), null, job.backfilled()),
                hosts(job));
    }

    private static Standing standing(
            SimulatedJob job, @Nullable String hindrance, @Nullable Long promised, long priority) {
        if (job.started()) {
            return new Standing(null, null, priority, job.starts() - 1, null);
        }
        String obstacle = hindrance != null ? hindrance : Entrant.of(job).isOverLimit(false) ? "Limit" : null;
        return new Standing(
                obstacle == null ? Eligibility.ELIGIBLE : Eligibility.BLOCKED,
                obstacle != null ? obstacle : promised == null ? "Priority" : "Resources",
                priority,
                job.starts(),
                promised == null ? null : instant(promised));
    }

    private static JobState stateOf(SimulatedJob job) {
        return switch (job.phase()) {
            case HELD, WAITING -> JobState.PENDING;
            case RUNNING -> JobState.RUNNING;
            case SUSPENDED -> JobState.SUSPENDED;
            case ENDED ->
                job.endedBy()
                        .map(it -> it.cause() == Sanction.Cause.PREEMPTION
                                ? JobState.PREEMPTED
                                : it.action() == Sanction.Action.REQUEUE ? JobState.REQUEUED : JobState.CANCELLED)
                        .orElse(
                                job.runSeconds(job.end()) < job.spec().duration()
                                        ? JobState.TIMEOUT
                                        : JobState.COMPLETED);
        };
    }

    private static JobTimes times(SimulatedJob job, long now) {
        Entrant entrant = Entrant.of(job);
        boolean first = job.starts() == (job.started() ? 1 : 0);
        return new JobTimes(
                instant(first ? entrant.submit : job.submit()),
                instant(entrant.early && first ? entrant.job.eligible() : job.submit()),
                instant(job.start()),
                instant(job.end()),
                job.started() ? job.runSeconds(now) : null,
                job.spec().limit());
    }

    private Resources size(SimulatedJob job) {
        JobSpec spec = job.spec();
        Amounts each = spec.perNode();
        return new Resources(
                spec.cores(),
                spec.nodes(),
                spec.nodes() * each.gpus(),
                plant.countsMemory() ? spec.nodes() * each.memoryBytes() : null);
    }

    private static double cpuSeconds(SimulatedJob job, long now) {
        return job.spec().use().cpu() * job.spec().cores() * job.runSeconds(now);
    }

    private @Nullable Long peakMemory(SimulatedJob job) {
        return size(job).memoryBytes() instanceof Long bytes
                ? Math.round(bytes * job.spec().use().memory())
                : null;
    }

    private @Nullable String hosts(SimulatedJob job) {
        return job.started()
                ? HostList.compress(Arrays.stream(job.nodes())
                        .mapToObj(node -> plant.hosts().get(node).name())
                        .toList())
                : null;
    }

    private static @Nullable Instant instant(long time) {
        return time == Simulation.NEVER ? null : Instant.ofEpochSecond(time);
    }
}
