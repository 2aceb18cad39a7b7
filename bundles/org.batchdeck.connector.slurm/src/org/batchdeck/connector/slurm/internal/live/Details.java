package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.jspecify.annotations.Nullable;

/** The details of each row of squeue. Neighbours mostly ask for the same, and then share one copy. */
final class Details {
    private static final Pattern DEPENDENCY =
            Pattern.compile("(\\w+)(?::(\\d+(?:_\\d+)?)(?:_\\*)?(\\+\\d+)?)?(?:\\((\\w+)\\))?");

    private JobDetails last = JobDetails.UNKNOWN;

    JobDetails of(Listing<JobField> row, JobState state, Resources resources, Instant now) {
        JobDetails.Asked asked = asked(row, resources);
        JobDetails.Program program = program(row);
        String master = row.value(JobField.MASTER);
        last = new JobDetails(
                asked.equals(last.asked()) ? last.asked() : asked,
                program.equals(last.program()) ? last.program() : program,
                new JobDetails.Use(
                        row.value(JobField.RAW_ID),
                        state == JobState.PENDING || "n/a".equals(master) ? null : master,
                        suspended(row, state, now),
                        null,
                        null,
                        null));
        return last;
    }

    private static JobDetails.Asked asked(Listing<JobField> row, Resources resources) {
        Integer tasks = positive(row, JobField.TASKS);
        Integer taskCores = positive(row, JobField.TASK_CPUS);
        // squeue prints memory per core and per node alike; the job's total tells which it is.
        Long memory = row.parsed(JobField.MEMORY, text -> Amounts.bytes(text, Amounts.MIB));
        Long taskMemory = memory != null && taskCores != null && makesUp(memory, resources.cores(), resources)
                ? Long.valueOf(memory * taskCores)
                : null;
        Long nodeMemory = memory != null && makesUp(memory, resources.nodes(), resources) ? memory : null;
        return new JobDetails.Asked(
                new JobDetails.Range(resources.nodes(), positive(row, JobField.MOST_NODES)),
                new JobDetails.Range(tasks, tasks),
                new JobDetails.Share(taskCores, gpus(row, JobField.PER_TASK), taskMemory),
                new JobDetails.Share(positive(row, JobField.NODE_CPUS), gpus(row, JobField.PER_NODE), nodeMemory),
                NodeLists.valid(row.text(JobField.REQUIRED_HOSTS)),
                null,
                row.value(JobField.FEATURE),
                row.value(JobField.RESERVATION),
                row.time(JobField.DEADLINE),
                dependencies(row.value(JobField.DEPENDENCY)));
    }

    private static JobDetails.Program program(Listing<JobField> row) {
        boolean batch = !row.text(JobField.BATCH).equals("0");
        String output = batch ? path(row, JobField.OUTPUT) : null;
        String errors = batch ? path(row, JobField.ERRORS) : null;
        return new JobDetails.Program(
                row.value(JobField.COMMAND),
                row.value(JobField.WORK_DIR),
                batch ? row.value(JobField.INPUT) : null,
                output,
                errors == null ? output : errors,
                null);
    }

    /** Older releases make up a name for the default file, which is wrong for a task; newer ones print none. */
    private static @Nullable String path(Listing<JobField> row, JobField field) {
        String path = row.value(field);
        String folder = row.value(JobField.WORK_DIR);
        boolean standard = path == null
                ? field == JobField.OUTPUT
                : path.endsWith(".out") && path.equals(folder + "/slurm-" + row.text(JobField.RAW_ID) + ".out");
        return standard && folder != null
                ? row.text(JobField.ID).contains("_") ? "slurm-%A_%a.out" : "slurm-%j.out"
                : path;
    }

    /** Each resumption moves a job's expected end on by the time that it lost. */
    private static @Nullable Long suspended(Listing<JobField> row, JobState state, Instant now) {
        Instant start = row.time(JobField.START);
        if (start == null || (state != JobState.RUNNING && state != JobState.SUSPENDED)) {
            return null;
        }
        Instant until = state == JobState.RUNNING ? row.time(JobField.END) : now;
        Long running = row.parsed(state == JobState.RUNNING ? JobField.LIMIT : JobField.USED, Amounts::wholeSeconds);
        if (until == null || running == null) {
            return null;
        }
        long lost = Duration.between(start, until).toSeconds() - running;
        return lost < 0 ? null : Long.valueOf(lost);
    }

    private static List<JobDetails.Dependency> dependencies(@Nullable String list) {
        if (list == null) {
            return List.of();
        }
        String either = list.contains("?") ? ", or another" : "";
        return DEPENDENCY
                .matcher(list)
                .results()
                .map(one -> new JobDetails.Dependency(
                        Objects.requireNonNullElse(one.group(2), ""),
                        one.group(1)
                                + Objects.requireNonNullElse(one.group(3), "")
                                + (one.group(4) == null || one.group(4).equals("unfulfilled")
                                        ? ""
                                        : ", " + one.group(4))
                                + either))
                .toList();
    }

    private static boolean makesUp(long memory, @Nullable Integer times, Resources resources) {
        return times != null && Objects.equals(resources.memoryBytes(), memory * times);
    }

    private static @Nullable Integer positive(Listing<JobField> row, JobField field) {
        Integer count = row.parsed(field, Amounts::count);
        return count == null || count == 0 ? null : count;
    }

    private static @Nullable Integer gpus(Listing<JobField> row, JobField field) {
        int gpus = Gres.gpus(row.text(field));
        return gpus == 0 ? null : Integer.valueOf(gpus);
    }
}
