package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.task.Task;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Every five seconds, asks the scheduler once, and each source once, about the running jobs whose turn it is. */
@Component(service = Task.class)
public final class SampleJobs implements Task {
    private static final Duration SAVED_EVERY = Duration.ofMinutes(1);
    private static final Duration SLOW = Duration.ofSeconds(3);
    private static final Duration LONGEST_REST = Duration.ofMinutes(5);

    private final JobSamples store;
    private final Documents documents;
    private final InstantSource clock;
    private final Map<Cluster, Held> held = Collections.synchronizedMap(new WeakHashMap<>());

    /** The progress is also kept in a file, so that a round from cron, or by the next process, has rates too. */
    private record Held(Progress progress, Instant saved) {}

    @Activate
    public SampleJobs(@Reference JobSamples store, @Reference Documents documents) {
        this(store, documents, InstantSource.system());
    }

    SampleJobs(JobSamples store, Documents documents, InstantSource clock) {
        this.store = store;
        this.documents = documents;
        this.clock = clock;
    }

    @Override
    public String id() {
        return "sample-jobs";
    }

    @Override
    public Duration every() {
        return Intervals.SHORTEST;
    }

    @Override
    public boolean repeatable() {
        return true;
    }

    @Override
    public Duration notedEvery() {
        return Duration.ofMinutes(10);
    }

    @Override
    public Duration restAfter(Duration took) {
        return took.compareTo(SLOW) > 0 ? Collections.min(List.of(took.multipliedBy(2), LONGEST_REST)) : Duration.ZERO;
    }

    /** A workbench samples only the jobs that are open or watched. */
    @Override
    public boolean suits(Cluster cluster, Role role) {
        return cluster.machine().isPresent()
                && (cluster.session().meter().isPresent() || cluster.sources().addTo(SampleSourceKind.SAMPLES))
                && (role == Role.AGENT
                        || !OpenJobs.of(documents, cluster)
                                .read()
                                .at(clock.instant())
                                .isEmpty()
                        || !Intervals.of(documents, cluster).read().jobs().isEmpty());
    }

    @Override
    public Done run(Cluster cluster, Role role) {
        Reading<List<Job>> reading =
                cluster.snapshot(Set.of(Part.JOBS)).reading(Part.JOBS).orElseThrow();
        List<Job> queue = reading.value();
        if (queue == null || reading.failure() != null) {
            // The collector tells of the scheduler's failure.
            return new Done(null, "Sampled nothing, since the jobs cannot be read.", List.of());
        }
        Instant now = clock.instant();
        Progress progress = progress(cluster, now);
        progress.keepOnly(queue);
        Intervals intervals = intervals(cluster, queue, now);
        Set<String> open = OpenJobs.of(documents, cluster).read().at(now);
        Turns turns = new Turns(intervals, open, progress.metered());
        List<Job> running = queue.stream()
                .filter(job -> job.state() == JobState.RUNNING && job.times().start() != null)
                .filter(job -> role == Role.AGENT || turns.comesFirst(job))
                .toList();
        List<JobSample> samples = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        String reach = "";
        Optional<Meter> meter =
                running.isEmpty() ? Optional.empty() : cluster.session().meter();
        try {
            if (meter.isPresent()) {
                reach = meter(meter.get(), running, turns, progress, samples);
            }
        } catch (Fault fault) {
            failures.add(fault.sentence());
        }
        List<Job> due = cluster.sources().addTo(SampleSourceKind.SAMPLES)
                ? new Turns(intervals, open, progress.sourced()).take(running, Integer.MAX_VALUE, now)
                : List.of();
        if (!due.isEmpty()) {
            samples.addAll(progress.renewed(
                    JobSample.withWholes(cluster.sources()
                            .samples((kind, source, machine) -> kind.jobs(source, machine, due), failures::add)),
                    due.stream().collect(Collectors.toMap(Job::id, intervals::wanted, (one, other) -> one))));
        }
        if (!samples.isEmpty()) {
            store.add(cluster.name(), samples);
            store.tidy(cluster.name());
        }
        save(cluster, progress, now);
        return new Done(
                (long) samples.size(),
                "Kept " + Words.count(samples.size(), "sample") + " of " + Words.count(running.size(), "running job")
                        + "." + reach,
                failures);
    }

    /** Gives the sentences on what it cannot reach. */
    private String meter(Meter meter, List<Job> running, Turns turns, Progress progress, List<JobSample> samples) {
        Map<Boolean, List<Job>> readable = running.stream()
                .collect(Collectors.partitioningBy(job -> meter.whyNot(job).isEmpty()));
        List<Job> jobs = readable.getOrDefault(true, List.of());
        List<Job> closed = readable.getOrDefault(false, List.of());
        List<Job> due = turns.take(jobs, meter.jobsPerCall(), clock.instant());
        if (!due.isEmpty()) {
            samples.addAll(progress.trails().read(meter, due, clock));
        }
        long round = Math.ceilDiv(jobs.size(), meter.jobsPerCall()) * every().toSeconds();
        return (round > Intervals.USUAL.toSeconds()
                        ? " Jobs that are neither open nor watched have their turn about every "
                                + Durations.format(round) + "."
                        : "")
                + (closed.isEmpty()
                        ? ""
                        : " Left out " + Words.count(closed.size(), "job") + ". "
                                + meter.whyNot(closed.getFirst()).orElse(""));
    }

    private Intervals intervals(Cluster cluster, List<Job> queue, Instant now) {
        Document<Intervals> document = Intervals.of(documents, cluster);
        Intervals all = document.read();
        if (!all.jobs().isEmpty() && !all.among(queue, now).equals(all)) {
            document.change(old -> old.among(queue, now));
        }
        return all;
    }

    private Progress progress(Cluster cluster, Instant now) {
        Held known = held.get(cluster);
        if (known != null && known.saved().plus(LONGEST_REST.multipliedBy(2)).isAfter(now)) {
            return known.progress();
        }
        Progress read;
        try {
            read = file(cluster).read().orElseGet(Progress::none);
        } catch (Fault damaged) {
            // Without it, each job lacks one rate.
            read = Progress.none();
        }
        held.remove(cluster);
        return read;
    }

    private void save(Cluster cluster, Progress progress, Instant now) {
        Held known = held.get(cluster);
        if (known == null || Duration.between(known.saved(), now).abs().compareTo(SAVED_EVERY) >= 0) {
            held.put(cluster, new Held(progress, now));
            file(cluster).write(progress);
        }
    }

    private JsonFile<Progress> file(Cluster cluster) {
        return file(documents, cluster);
    }

    private static JsonFile<Progress> file(Documents documents, Cluster cluster) {
        return new JsonFile<>(
                documents.folder(cluster.name()).resolve("tasks/sample-jobs.progress.json"), Progress.class, 1);
    }

    /** By job, the CPU and memory of the scheduler's latest sample, if that is from the last half hour. It reads one file, and no store. */
    public static Map<String, Map<JobGauge, Double>> latest(Documents documents, Cluster cluster, Instant now) {
        return file(documents, cluster)
                .read()
                .map(progress -> progress.trails().latest(now.minus(Duration.ofMinutes(30))))
                .orElse(Map.of());
    }
}
