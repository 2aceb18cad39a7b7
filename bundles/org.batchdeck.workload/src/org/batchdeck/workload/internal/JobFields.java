package org.batchdeck.workload.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** The columns of a job, whether it is in the queue, finished or open in an editor. */
final class JobFields {
    static final List<Field<JobsDataset.Row>> ALL = Stream.of(basics(), times(), request(), use(), program(), rest())
            .flatMap(List::stream)
            .toList();

    /** Each column stands in the first of these that names it, on the editor's cards. */
    static final List<Preset> PRESETS = List.of(
            Preset.of("Summary", "id name state user account queue cores run reason"),
            Preset.of("Credentials", "id name state user group account queue qos"),
            Preset.of("Times", "id state submit eligible start end deadline wait run suspended limit limit-used"),
            Preset.of("Nodes", "id state nodes master hosts required-hosts excluded-hosts features"),
            Preset.of("Ids", "id name state own-id array template"),
            Preset.of(
                    "Requested resources",
                    "id state cores gpus memory nodes-min nodes-max tasks-min tasks-max task-cores task-gpus task-memory node-cores node-gpus node-memory"),
            Preset.of(
                    "Used resources",
                    "id state core-seconds cpu-seconds cpu-efficiency peak-memory memory-seconds used-memory-seconds"),
            Preset.of("Reservation", "id name state user reservation hosts"),
            Preset.of("Executable", "id name state command folder input output errors"),
            Preset.of("Priority", "id name state eligibility priority user wait expected-start"),
            Preset.of("Diagnostics", "id state native-state eligibility reason dependencies starts restarts exit-code"),
            Preset.of("Comments", "id name state user comment"),
            Preset.of("Timeline", "id state user cores timeline"));

    private static final double GIB = 1 << 30;

    private JobFields() {}

    private static List<Field<JobsDataset.Row>> basics() {
        return List.of(
                field("id", "Job", Unit.TEXT, Job::id),
                field("name", "Name", Unit.TEXT, Job::name),
                field("state", "State", Unit.STATE, Job::state),
                field(
                        "eligibility",
                        "Eligibility",
                        Unit.STATE,
                        job -> job.standing().eligibility()),
                field("reason", "Reason", Unit.TEXT, job -> job.standing().reason()),
                credential("user", "User", job -> job.credentials().user()),
                credential("group", "Group", job -> job.credentials().group()),
                credential("account", "Account", job -> job.credentials().account()),
                field("queue", "Queue", Unit.NAMES, job -> job.credentials().queue())
                        .leadingTo("queues", "name"),
                credential("qos", "QoS", job -> job.credentials().qos()),
                field("cores", "Cores", Unit.COUNT, job -> job.resources().cores()),
                field("nodes", "Nodes", Unit.COUNT, job -> job.resources().nodes()),
                field("gpus", "GPUs", Unit.COUNT, job -> job.resources().gpus()),
                field("memory", "Memory", Unit.BYTES, job -> job.resources().memoryBytes()),
                hosts("hosts", "Hosts", Job::hosts),
                hosts("master", "Master", job -> job.details().use().master()),
                plain("priority", "Priority", Unit.COUNT, job -> job.standing().priority()));
    }

    private static List<Field<JobsDataset.Row>> times() {
        return List.of(
                field("submit", "Submitted", Unit.TIME, job -> job.times().submit()),
                field("eligible", "Eligible", Unit.TIME, job -> job.times().eligible()),
                field(
                        "expected-start",
                        "Expected start",
                        Unit.TIME,
                        job -> job.standing().expectedStart()),
                field("start", "Started", Unit.TIME, job -> job.times().start()),
                field("end", "Ended", Unit.TIME, job -> job.times().end()),
                field("deadline", "Deadline", Unit.TIME, job -> asked(job).deadline()),
                Field.of("wait", "Wait", Unit.SECONDS, JobsDataset.Row::waited),
                field("run", "Run time", Unit.SECONDS, job -> job.times().runSeconds()),
                field(
                        "suspended",
                        "Suspended",
                        Unit.SECONDS,
                        job -> job.details().use().suspendedSeconds()),
                field("limit", "Time limit", Unit.SECONDS, job -> job.times().limitSeconds()),
                field(
                        "limit-used",
                        "Limit used",
                        Unit.RATIO,
                        job -> Totals.ratio(ran(job), job.times().limitSeconds())),
                Field.of("timeline", "Timeline", Unit.STRETCH, JobsDataset.Row::stretch));
    }

    private static List<Field<JobsDataset.Row>> request() {
        return List.of(
                hosts("required-hosts", "Required hosts", job -> asked(job).requiredHosts()),
                hosts("excluded-hosts", "Excluded hosts", job -> asked(job).excludedHosts()),
                field("features", "Features", Unit.TEXT, job -> asked(job).features()),
                plain(
                        "nodes-min",
                        "Least nodes",
                        Unit.COUNT,
                        job -> asked(job).nodes().least()),
                plain(
                        "nodes-max",
                        "Most nodes",
                        Unit.COUNT,
                        job -> asked(job).nodes().most()),
                plain(
                        "tasks-min",
                        "Least tasks",
                        Unit.COUNT,
                        job -> asked(job).tasks().least()),
                plain(
                        "tasks-max",
                        "Most tasks",
                        Unit.COUNT,
                        job -> asked(job).tasks().most()),
                plain(
                        "task-cores",
                        "Cores/task",
                        Unit.COUNT,
                        job -> asked(job).perTask().cores()),
                plain(
                        "task-gpus",
                        "GPUs/task",
                        Unit.COUNT,
                        job -> asked(job).perTask().gpus()),
                plain(
                        "task-memory",
                        "Memory/task",
                        Unit.BYTES,
                        job -> asked(job).perTask().memoryBytes()),
                plain(
                        "node-cores",
                        "Cores/node",
                        Unit.COUNT,
                        job -> asked(job).perNode().cores()),
                plain(
                        "node-gpus",
                        "GPUs/node",
                        Unit.COUNT,
                        job -> asked(job).perNode().gpus()),
                plain(
                        "node-memory",
                        "Memory/node",
                        Unit.BYTES,
                        job -> asked(job).perNode().memoryBytes()),
                field(
                                "reservation",
                                "Reservation",
                                Unit.NAMES,
                                job -> asked(job).reservation())
                        .leadingTo("reservations", "id"),
                field(
                        "dependencies",
                        "Depends on",
                        Unit.LIST,
                        job -> asked(job).dependencies().isEmpty()
                                ? null
                                : asked(job).dependencies().stream()
                                        .map(one -> (one.condition() + " " + one.job()).strip())
                                        .toList()));
    }

    private static List<Field<JobsDataset.Row>> use() {
        return List.of(
                field("core-seconds", "Core-seconds", Unit.COUNT, JobFields::coreSeconds),
                field(
                        "cpu-seconds",
                        "CPU seconds",
                        Unit.COUNT,
                        job -> rounded(job.details().use().cpuSeconds(), 1)),
                field(
                        "cpu-efficiency",
                        "CPU efficiency",
                        Unit.RATIO,
                        job -> Totals.ratio(job.details().use().cpuSeconds(), coreSeconds(job))),
                plain(
                        "peak-memory",
                        "Peak memory",
                        Unit.BYTES,
                        job -> job.details().use().peakMemoryBytes()),
                field(
                        "memory-seconds",
                        "GiB-seconds",
                        Unit.COUNT,
                        job -> rounded(overRun(job, job.resources().memoryBytes()), GIB)),
                field(
                        "used-memory-seconds",
                        "GiB-s used",
                        Unit.COUNT,
                        job -> rounded(job.details().use().memoryByteSeconds(), GIB)));
    }

    private static List<Field<JobsDataset.Row>> program() {
        return List.of(
                field(
                        "command",
                        "Command",
                        Unit.TEXT,
                        job -> job.details().program().command()),
                field(
                        "folder",
                        "Working folder",
                        Unit.TEXT,
                        job -> job.details().program().folder()),
                field(
                        "input",
                        "Input",
                        Unit.TEXT,
                        job -> job.details().program().input()),
                field(
                        "output",
                        "Output",
                        Unit.TEXT,
                        job -> job.details().program().output()),
                field(
                        "errors",
                        "Errors",
                        Unit.TEXT,
                        job -> job.details().program().errors()),
                field(
                        "template",
                        "Template",
                        Unit.TEXT,
                        job -> job.details().program().template()));
    }

    private static List<Field<JobsDataset.Row>> rest() {
        return List.of(
                field("own-id", "Own id", Unit.TEXT, job -> job.details().use().ownId()),
                field("array", "Array", Unit.TEXT, job -> job.whole().equals(job.id()) ? null : job.whole())
                        .leadingTo(JobsDataset.ID, "array")
                        .folding(),
                field("comment", "Comment", Unit.TEXT, job -> job.extra().get(Job.COMMENT)),
                field(
                        "starts",
                        "Starts",
                        Unit.COUNT,
                        job -> job.standing().restarts() == null
                                ? null
                                : job.standing().restarts() + (ran(job) == null ? 0 : 1)),
                field("restarts", "Restarts", Unit.COUNT, job -> job.standing().restarts()),
                field("exit-code", "Exit code", Unit.TEXT, job -> job.extra().get(JobsDataset.EXIT_CODE)),
                field(
                        "native-state",
                        "Native state",
                        Unit.TEXT,
                        job -> job.nativeState().isEmpty() ? null : job.nativeState()),
                Field.extra(row -> {
                    Map<String, String> others = new HashMap<>(row.job().extra());
                    others.keySet().removeAll(Set.of(Job.COMMENT, JobsDataset.EXIT_CODE));
                    return others;
                }));
    }

    /** Null until it starts. A log may give a run time and no start. */
    private static @Nullable Long ran(Job job) {
        Long run = job.times().runSeconds();
        return job.times().start() != null || (run != null && run > 0) ? run : null;
    }

    private static @Nullable Long coreSeconds(Job job) {
        return rounded(overRun(job, job.resources().cores()), 1);
    }

    private static @Nullable Double overRun(Job job, @Nullable Number amount) {
        Long run = ran(job);
        return run == null || amount == null ? null : amount.doubleValue() * run;
    }

    private static @Nullable Long rounded(@Nullable Double amount, double unit) {
        return amount == null ? null : Math.round(amount / unit);
    }

    private static JobDetails.Asked asked(Job job) {
        return job.details().asked();
    }

    private static Field<JobsDataset.Row> hosts(String id, String label, Field.Getter<Job> getter) {
        return field(id, label, Unit.HOSTS, getter).leadingTo("nodes", "name");
    }

    private static Field<JobsDataset.Row> credential(String id, String label, Field.Getter<Job> getter) {
        return field(id, label, Unit.TEXT, getter).leadingTo(JobsDataset.ID, id);
    }

    /** A number whose sum over jobs would mean nothing. */
    private static Field<JobsDataset.Row> plain(String id, String label, Unit unit, Field.Getter<Job> getter) {
        return field(id, label, unit, getter).notAdditive();
    }

    private static Field<JobsDataset.Row> field(String id, String label, Unit unit, Field.Getter<Job> getter) {
        return Field.of(id, label, unit, row -> getter.get(row.job()));
    }
}
