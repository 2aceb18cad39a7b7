package org.batchdeck.workload.internal;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code jobs}. */
@Component(service = Dataset.class)
public final class JobsDataset extends LiveDataset<JobsDataset.Row> {
    public static final String ID = "jobs";

    /** A job, and when it was seen so. */
    public record Row(Job job, Instant seen) {}

    private static final List<Field<Row>> FIELDS = List.of(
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
            field("hosts", "Hosts", Unit.HOSTS, Job::hosts).leadingTo("nodes", "name"),
            field("priority", "Priority", Unit.COUNT, job -> job.standing().priority())
                    .notAdditive(),
            field("submit", "Submitted", Unit.TIME, job -> job.times().submit()),
            field("eligible", "Eligible", Unit.TIME, job -> job.times().eligible()),
            field(
                    "expected-start",
                    "Expected start",
                    Unit.TIME,
                    job -> job.standing().expectedStart()),
            field("start", "Started", Unit.TIME, job -> job.times().start()),
            Field.of("wait", "Wait", Unit.SECONDS, JobsDataset::waited),
            field("run", "Run time", Unit.SECONDS, job -> job.times().runSeconds()),
            field("limit", "Time limit", Unit.SECONDS, job -> job.times().limitSeconds()),
            field(
                    "limit-used",
                    "Limit used",
                    Unit.RATIO,
                    job -> job.times().start() == null
                            ? null
                            : Totals.ratio(job.times().runSeconds(), job.times().limitSeconds())),
            field("array", "Array", Unit.TEXT, JobsDataset::array).leadingTo(ID, "array"),
            field("comment", "Comment", Unit.TEXT, job -> job.extra().get(Job.COMMENT)),
            Field.of("timeline", "Timeline", Unit.STRETCH, JobsDataset::stretch),
            field("restarts", "Restarts", Unit.COUNT, job -> job.standing().restarts()),
            field("native-state", "Native state", Unit.TEXT, Job::nativeState),
            Field.extra(row -> otherExtras(row.job())));

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "The jobs that the scheduler holds now; each array task is a row.";
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    public List<Preset> presets() {
        return List.of(
                Preset.of("Summary", "id name state user account queue cores run reason"),
                Preset.of("Waiting", "id name state eligibility reason priority user wait expected-start"),
                Preset.of("Resources", "id name state cores nodes gpus memory hosts"),
                Preset.of("Times", "id state submit start wait run limit limit-used"),
                Preset.of("Timeline", "id state user cores timeline"),
                Preset.of("Comments", "id name state user comment"),
                Preset.of("Credentials", "id name state user group account queue qos"));
    }

    @Override
    protected List<Field<Row>> fields() {
        return FIELDS;
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        return rowsOf(snapshot);
    }

    static Table table(Snapshot snapshot) {
        return Table.of(FIELDS, rowsOf(snapshot));
    }

    private static List<Row> rowsOf(Snapshot snapshot) {
        List<Job> jobs = snapshot.get(Part.JOBS);
        Instant seen = snapshot.reading(Part.JOBS).orElseThrow().time();
        return jobs.stream().map(job -> new Row(job, seen)).toList();
    }

    private static @Nullable String array(Job job) {
        String whole = job.whole();
        return whole.equals(job.id()) ? null : whole;
    }

    private static Map<String, String> otherExtras(Job job) {
        Map<String, String> others = new HashMap<>(job.extra());
        others.remove(Job.COMMENT);
        return others;
    }

    /** From its start, real or expected, until its limit. Time spent suspended does not count against that. */
    private static @Nullable Stretch stretch(Row row) {
        JobTimes times = row.job().times();
        boolean pending = row.job().state() == JobState.PENDING;
        Instant start = pending ? row.job().standing().expectedStart() : times.start();
        if (start == null) {
            return null;
        }
        Instant from = pending && !start.isAfter(row.seen()) ? row.seen().plusSeconds(1) : start;
        Instant counted =
                pending || times.runSeconds() == null ? from : row.seen().minusSeconds(times.runSeconds());
        return new Stretch(
                from, times.limitSeconds() == null ? null : counted.plusSeconds(times.limitSeconds()), row.seen());
    }

    /** Until its start, or until it was seen. */
    static @Nullable Long waited(Row row) {
        Job job = row.job();
        Instant submit = job.times().submit();
        Instant until =
                job.state() == JobState.PENDING ? row.seen() : job.times().start();
        return submit == null || until == null ? null : Math.max(0, until.getEpochSecond() - submit.getEpochSecond());
    }

    private static Field<Row> credential(String id, String label, Field.Getter<Job> getter) {
        return field(id, label, Unit.TEXT, getter).leadingTo(ID, id);
    }

    private static Field<Row> field(String id, String label, Unit unit, Field.Getter<Job> getter) {
        return Field.of(id, label, unit, row -> getter.get(row.job()));
    }
}
