package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.JobStates;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.slurm.internal.notation.Tres;
import org.jspecify.annotations.Nullable;

/** The jobs that squeue lists. */
final class Jobs {
    private static final List<JobField> EXTRAS = List.of(
            JobField.RAW_ID,
            JobField.TASKS,
            JobField.TRES,
            JobField.DEPENDENCY,
            JobField.RESERVATION,
            JobField.FEATURE,
            JobField.LICENSES,
            JobField.COMMENT,
            JobField.COMMAND,
            JobField.WORK_DIR);

    /** The controller's clock may be a little ahead of ours, and what it has just done is no forecast. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    private Jobs() {}

    static List<Job> read(Commands commands, GroupNames groups, InstantSource clock) {
        List<Job> jobs = new ArrayList<>();
        Instant horizon = clock.instant().plus(CLOCK_SKEW);
        Details details = new Details();
        commands.list(JobField.class, row -> jobs.add(job(row, groups, details, horizon)), "squeue", "--array");
        groups.complete(jobs, commands);
        return Collections.unmodifiableList(jobs);
    }

    private static Job job(Listing<JobField> row, GroupNames groups, Details details, Instant horizon) {
        String nativeState = row.text(JobField.STATE);
        JobState state = JobStates.queued(nativeState);
        Resources resources = resources(row);
        return new Job(
                row.text(JobField.ID),
                row.text(JobField.NAME),
                state,
                nativeState,
                new Credentials(
                        row.value(JobField.USER),
                        groups.of(row.text(JobField.GROUP), row.text(JobField.RAW_ID)),
                        row.value(JobField.ACCOUNT),
                        row.value(JobField.PARTITION),
                        row.value(JobField.QOS)),
                resources,
                times(row, state, horizon),
                standing(row, state, horizon),
                NodeLists.valid(row.text(JobField.HOSTS)),
                details.of(row, state, resources, horizon.minus(CLOCK_SKEW)),
                row.extras(EXTRAS));
    }

    private static Resources resources(Listing<JobField> row) {
        Resources tres = Objects.requireNonNullElse(row.parsed(JobField.TRES, Tres::parse), Tres.UNKNOWN);
        Integer nodes = row.parsed(JobField.NODES, Amounts::count);
        Integer gpus = tres.gpus();
        return new Resources(
                row.parsed(JobField.CPUS, Amounts::count),
                nodes != null ? nodes : tres.nodes(),
                gpus != null && gpus > 0 ? gpus : requestedGpus(row),
                tres.memoryBytes());
    }

    /** GPUs are among the trackable resources only where accounting is told to track them. */
    private static @Nullable Integer requestedGpus(Listing<JobField> row) {
        int perJob = Gres.gpus(row.text(JobField.PER_JOB));
        if (perJob > 0) {
            return perJob;
        }
        int perTask = Gres.gpus(row.text(JobField.PER_TASK));
        int perNode = Gres.gpus(row.text(JobField.PER_NODE));
        if (perTask == 0 && perNode == 0) {
            // squeue does not tell how many sockets a job has.
            return Gres.gpus(row.text(JobField.PER_SOCKET)) > 0 ? null : 0;
        }
        Integer times = row.parsed(perNode > 0 ? JobField.NODES : JobField.TASKS, Amounts::count);
        return times == null || times == 0 ? null : times * (perNode > 0 ? perNode : perTask);
    }

    /** squeue's start of a pending job, and its end of a running one, are forecasts. */
    private static JobTimes times(Listing<JobField> row, JobState state, Instant horizon) {
        boolean over = state.ended() || state == JobState.COMPLETING;
        boolean awaitsItsTime = row.text(JobField.REASON).equals(Reasons.BEGIN_TIME);
        return new JobTimes(
                row.time(JobField.SUBMIT),
                awaitsItsTime ? null : past(row.time(JobField.ELIGIBLE), horizon),
                state == JobState.PENDING ? null : past(row.time(JobField.START), horizon),
                over ? past(row.time(JobField.END), horizon) : null,
                row.parsed(JobField.USED, Amounts::wholeSeconds),
                row.parsed(JobField.LIMIT, Amounts::wholeSeconds));
    }

    private static Standing standing(Listing<JobField> row, JobState state, Instant horizon) {
        String reason = row.text(JobField.REASON);
        Long priority = row.parsed(JobField.PRIORITY, Amounts::whole);
        Eligibility eligibility = null;
        if (state == JobState.PENDING) {
            Instant eligible = row.time(JobField.ELIGIBLE);
            eligibility = Reasons.eligibility(
                    row.text(JobField.STATE),
                    reason,
                    priority != null && priority == 0,
                    row.value(JobField.DEPENDENCY) != null || (eligible != null && eligible.isAfter(horizon)));
        }
        return new Standing(
                eligibility,
                reason.equals("None") ? null : row.value(JobField.REASON),
                priority,
                row.parsed(JobField.RESTARTS, Amounts::count),
                state == JobState.PENDING ? row.time(JobField.START) : null,
                state == JobState.PENDING && row.value(JobField.PLANNED_HOSTS) != null
                        ? NodeLists.valid(row.text(JobField.PLANNED_HOSTS))
                        : null);
    }

    private static @Nullable Instant past(@Nullable Instant time, Instant horizon) {
        return time == null || time.isAfter(horizon) ? null : time;
    }
}
