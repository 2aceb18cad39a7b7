package org.batchdeck.workload.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The dataset {@code job-dependencies}: what a job waits for, and what waits for it. */
@Component(service = {Dataset.class, DependenciesDataset.class})
public final class DependenciesDataset extends LiveDataset<DependenciesDataset.Tie> {
    private static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());

    /** @param job null when the other job has left the queue, or the condition names none */
    record Tie(
            String id,
            String relation,
            String condition,
            @Nullable Job job) {
        @Nullable
        Object of(Field.Getter<Job> getter) {
            return job == null ? null : getter.get(job);
        }
    }

    @Override
    public String id() {
        return "job-dependencies";
    }

    @Override
    public String description() {
        return "The jobs that one job waits for, and those that wait for it.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB);
    }

    @Override
    public Set<Part<?>> parts() {
        return Set.of(Part.JOBS);
    }

    @Override
    public Optional<Subject> subjectOf(Table row) {
        return Optional.of(String.valueOf(row.value(0, "id")))
                .filter(id -> !id.isEmpty())
                .map(id -> JobDataset.subject(id, null));
    }

    @Override
    protected List<Field<Tie>> fields() {
        return List.of(
                Field.of("id", "Job", Unit.TEXT, Tie::id),
                Field.of("relation", "Relation", Unit.TEXT, Tie::relation),
                Field.of("condition", "Condition", Unit.TEXT, Tie::condition),
                Field.of("name", "Name", Unit.TEXT, tie -> tie.of(Job::name)),
                Field.of("state", "State", Unit.STATE, tie -> tie.of(Job::state)),
                Field.of(
                        "reason",
                        "Reason",
                        Unit.TEXT,
                        tie -> tie.of(job -> job.standing().reason())));
    }

    @Override
    protected List<Tie> rows(Snapshot snapshot, Request oneCluster) {
        return tiesOf(JOB.in(oneCluster), snapshot.get(Part.JOBS));
    }

    static List<Tie> tiesOf(String id, List<Job> jobs) {
        List<Tie> ties = new ArrayList<>();
        for (Job subject : jobs.stream().filter(job -> job.id().equals(id)).toList()) {
            for (JobDetails.Dependency dependency : subject.details().asked().dependencies()) {
                List<Job> named =
                        jobs.stream().filter(job -> names(dependency, job)).toList();
                named.forEach(job -> ties.add(new Tie(job.id(), "comes first", dependency.condition(), job)));
                if (named.isEmpty()) {
                    ties.add(new Tie(dependency.job(), "comes first", dependency.condition(), null));
                }
            }
            for (Job job : jobs) {
                job.details().asked().dependencies().stream()
                        .filter(dependency -> names(dependency, subject))
                        .forEach(
                                dependency -> ties.add(new Tie(job.id(), "waits for it", dependency.condition(), job)));
            }
        }
        return ties;
    }

    private static boolean names(JobDetails.Dependency dependency, Job job) {
        return dependency.job().equals(job.id())
                || dependency.job().equals(job.whole())
                || dependency.job().equals(job.details().use().ownId());
    }
}
