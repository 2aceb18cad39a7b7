package org.batchdeck.workload.internal;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code jobs}. */
@Component(service = Dataset.class)
public final class JobsDataset extends LiveDataset<JobsDataset.Row> {
    public static final String ID = "jobs";

    /** A key of a job's {@code extra}. */
    static final String EXIT_CODE = "ExitCode";

    /** A job, and when it was seen so. */
    public record Row(Job job, Instant seen) {
        /** A record from the history. */
        static Row of(Attempt attempt, Instant now) {
            Attempt.Outcome outcome = attempt.outcome();
            JobDetails.Use use =
                    new JobDetails.Use(null, null, null, outcome.cpuSeconds(), outcome.peakMemoryBytes(), null);
            return new Row(
                    new Job(
                            attempt.id(),
                            Objects.toString(attempt.name(), ""),
                            attempt.state(),
                            "",
                            attempt.credentials(),
                            attempt.allocated(),
                            attempt.times(),
                            new Standing(null, null, null, null, null),
                            attempt.hosts(),
                            new JobDetails(
                                    JobDetails.Asked.UNKNOWN,
                                    new JobDetails.Program(null, null, null, null, null, attempt.template()),
                                    use),
                            outcome.exitCode() == null ? Map.of() : Map.of(EXIT_CODE, outcome.exitCode())),
                    now);
        }

        @Nullable
        Stretch stretch() {
            return Stretch.of(job, seen);
        }

        /** Until its start, or until it was seen. */
        @Nullable
        Long waited() {
            Instant submit = job.times().submit();
            Instant until = job.state() == JobState.PENDING ? seen : job.times().start();
            return submit == null || until == null
                    ? null
                    : Math.max(0, until.getEpochSecond() - submit.getEpochSecond());
        }
    }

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
        return JobFields.PRESETS;
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return Optional.of(JobDataset.subject(String.valueOf(row.value(0, "id")), null));
    }

    @Override
    protected List<Field<Row>> fields() {
        return JobFields.ALL;
    }

    @Override
    protected List<Row> rows(Snapshot snapshot, Request oneCluster) {
        return rowsOf(snapshot);
    }

    static Table table(Snapshot snapshot) {
        return Table.of(JobFields.ALL, rowsOf(snapshot));
    }

    private static List<Row> rowsOf(Snapshot snapshot) {
        List<Job> jobs = snapshot.get(Part.JOBS);
        Instant seen = snapshot.reading(Part.JOBS).orElseThrow().time();
        return jobs.stream().map(job -> new Row(job, seen)).toList();
    }
}
