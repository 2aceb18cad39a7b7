package org.batchdeck.workload.internal;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Subject;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobMetrics;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The dataset {@code job}: all that is known of one job, from the scheduler or else from the store. */
@Component(service = {Dataset.class, JobDataset.class})
public final class JobDataset implements Dataset {
    public static final String ID = "job";

    private static final Parameter JOB = new Parameter("id", "The job's id.", "", List.of());
    private static final Parameter ENDED =
            new Parameter("ended", "Picks a finished attempt by its end.", "", List.of());

    private final History history;
    private final JobMetrics metrics;
    private final AtomicReference<@Nullable Known> latest = new AtomicReference<>();

    /** One job, and what was learnt of it. */
    public record Known(Cluster cluster, JobsDataset.Row row, Dossier dossier, List<Notice> notices) {}

    /** A text of a job. */
    public enum Text {
        SCRIPT,
        OUTPUT,
        ERRORS;

        public Reading<String> in(Dossier dossier) {
            return switch (this) {
                case SCRIPT -> dossier.script();
                case OUTPUT -> dossier.output();
                case ERRORS -> dossier.errors();
            };
        }
    }

    @Activate
    public JobDataset(@Reference History history, @Reference JobMetrics metrics) {
        this.metrics = metrics;
        this.history = history;
    }

    static Subject subject(String id, @Nullable Instant ended) {
        return new Subject(
                "Job " + id, ID, Map.of(JOB.id(), id, ENDED.id(), Objects.toString(ended, "")), JobsDataset.ID);
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "All that is known of one job, running or finished.";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(JOB, ENDED);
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
    public Table read(Request request) {
        Known known = find(request);
        Job job = known.row().job();
        Map<String, String> facts = new HashMap<>(known.dossier().facts());
        facts.putAll(job.extra());
        Job fuller = new Job(
                job.id(),
                job.name(),
                job.state(),
                job.nativeState(),
                job.credentials(),
                job.resources(),
                job.times(),
                job.standing(),
                job.hosts(),
                known.dossier().details(),
                facts);
        return Table.of(
                        LiveDataset.inOwnWords(known.cluster(), JobFields.ALL),
                        List.of(new JobsDataset.Row(fuller, known.row().seen())))
                .noting(known.notices());
    }

    /** An editor's pages ask together, so the scheduler is asked once for each reading of the queue. */
    public synchronized Known find(Request request) {
        Cluster cluster = request.onlyCluster();
        String id = JOB.in(request).strip();
        String ended = ENDED.in(request);
        if (id.isEmpty()) {
            throw Fault.badInput("Name the job, as in --set id=812.");
        }
        if (ended.isEmpty() && cluster.can(Capability.WATCH)) {
            Snapshot now = cluster.snapshot(parts());
            List<Job> jobs = now.get(Part.JOBS);
            Optional<Job> job = jobs.stream().filter(one -> one.id().equals(id)).findFirst();
            if (job.isPresent()) {
                JobsDataset.Row row = new JobsDataset.Row(
                        job.get(), now.reading(Part.JOBS).orElseThrow().time());
                metrics.open(cluster, job.get());
                Known earlier = latest.get();
                Dossier dossier = earlier != null
                                && earlier.cluster() == cluster
                                && earlier.row().equals(row)
                        ? earlier.dossier()
                        : inspect(cluster, job.get());
                Known known = new Known(cluster, row, dossier, cluster.notices(now, parts(), request.zone()));
                latest.set(known);
                return known;
            }
            jobs.stream().filter(one -> one.whole().equals(id)).findFirst().ifPresent(task -> {
                throw Fault.badInput("Job " + id + " has several parts; name one, such as " + task.id() + ".");
            });
        }
        String filter = Filter.term("id", id) + (ended.isEmpty() ? "" : " " + Filter.term("end", ended));
        JobsDataset.Row row =
                FinishedJobsDataset.find(
                                history,
                                cluster,
                                Request.of(cluster, request.zone()).filtered(filter),
                                1)
                        .stream()
                        .findFirst()
                        .orElseThrow(() -> Fault.failed("Job " + Words.oneLine(id) + " is not in the queue of "
                                + cluster.name() + ", nor yet in its history."));
        return new Known(
                cluster, row, without(row.job(), "The history keeps no scripts and no output."), cluster.notices());
    }

    private static Dossier inspect(Cluster cluster, Job job) {
        try {
            return cluster.session().inspect(job);
        } catch (Fault fault) {
            return without(job, fault.sentence());
        }
    }

    private static Dossier without(Job job, String why) {
        Reading<String> none = Reading.failed(why, Instant.now());
        return new Dossier(job.details(), Map.of(), none, none, none);
    }
}
