package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads jobs' use over time, whether they run or have ended. It may wait for the scheduler or the store. */
@Component(service = JobMetrics.class)
public final class JobMetrics {
    private static final int MOST_ATTEMPTS = 1000;
    /** An interval counts as stretched from this many times what is wanted. */
    private static final double STRETCHED = 1.45;

    private static final Duration ABANDONED = Duration.ofMinutes(2);

    private final JobSamples store;
    private final History history;
    private final Documents documents;

    /**
     * What to read.
     *
     * @param ended the end of one of its attempts, to tell jobs of one id apart; null for the latest
     * @param nodes whether single nodes get lines too
     * @param points about how many a line may have, with its peaks kept; {@link #ALL} for every sample
     */
    public record Query(String job, @Nullable Instant ended, Period period, boolean nodes, int points) {
        public static final int ALL = Integer.MAX_VALUE;

        /** Every sample of the whole job. */
        public static Query of(String job) {
            return new Query(job, null, Period.ALL, false, ALL);
        }
    }

    @Activate
    public JobMetrics(@Reference JobSamples store, @Reference History history, @Reference Documents documents) {
        this.store = store;
        this.history = history;
        this.documents = documents;
    }

    /** Says that someone is looking at a job, which is then sampled first for some minutes. It is cheap to repeat. */
    public void open(Cluster cluster, Job job) {
        if (cluster.machine().isEmpty() || job.state() != JobState.RUNNING) {
            return;
        }
        Document<OpenJobs> document = OpenJobs.of(documents, cluster);
        Instant now = Instant.now();
        try {
            if (document.read().needsRenewal(job.id(), now)) {
                document.change(jobs -> jobs.with(job.id(), now));
            }
        } catch (Fault readOnly) {
            // Whoever may only read the team's documents gets the job's usual turn.
        }
    }

    /**
     * It {@link #open}s a job that is running. A past moment reads as the present does, up to its time.
     *
     * @throws Fault when there is no such job
     */
    public JobSeries read(Cluster shown, Query query) {
        Cluster cluster = Frozen.presentOf(shown);
        List<Notice> notices = new ArrayList<>(cluster.notices());
        cluster.upstream().catchUp().ifPresent(why -> notices.add(new Notice(Notice.Kind.STALE, why)));
        Job live = query.ended() == null ? live(cluster, query.job(), notices) : null;
        Integer restarts = live == null ? null : live.standing().restarts();
        List<Attempt> recorded = Objects.equals(restarts, 0)
                ? List.of()
                : history.attempts(
                        cluster,
                        new AttemptSearch(
                                null,
                                null,
                                null,
                                List.of(query.job()),
                                Map.of(),
                                some -> some.stream()
                                        .filter(one -> one.id().equals(query.job()))
                                        .toList(),
                                MOST_ATTEMPTS));
        Attempts attempts = Attempts.of(recorded, live, query.ended());
        Duration wanted = live == null
                ? Intervals.USUAL
                : Intervals.of(documents, cluster).read().wanted(live);
        // The history may not yet have an attempt that has just ended, and has none where there is no accounting.
        int missing = live == null
                ? (recorded.isEmpty() ? MOST_ATTEMPTS : 0)
                : Math.max(
                        0,
                        Objects.requireNonNullElse(restarts, 0)
                                + (live.state() == JobState.PENDING ? 0 : 1)
                                - attempts.all().size());
        List<JobSample> samples = cluster.can(Capability.DEMO)
                ? attempts.all().stream()
                        .flatMap(one -> cluster.session().samplesOf(one, wanted, query.nodes()).stream())
                        .toList()
                : attempts.all().isEmpty() && missing == 0
                        ? List.of()
                        : store.read(
                                cluster.name(),
                                query.job(),
                                missing > 0 ? Period.ALL : attempts.period(),
                                query.nodes());
        Attempts all = missing > 0 ? attempts.withThoseOf(samples, missing) : attempts;
        if (live == null && recorded.isEmpty() && samples.isEmpty()) {
            throw Fault.failed("Job " + Words.oneLine(query.job()) + " is not in the queue of " + cluster.name()
                    + ", nor in its history.");
        }
        Instant until = Frozen.timeOf(shown).orElse(Instant.MAX);
        List<JobSeries.Line> lines = Lines.of(
                        samples.stream()
                                .filter(one -> query.period().holds(one.time())
                                        && !one.time().isAfter(until))
                                .toList(),
                        all)
                .stream()
                .map(line -> new JobSeries.Line(
                        line.gauge(), line.node(), line.origin(), Lines.thinned(line.points(), query.points())))
                .toList();
        JobSeries.Cadence cadence = null;
        if (live != null && live.state() == JobState.RUNNING) {
            open(cluster, live);
            cadence = new JobSeries.Cadence(wanted, actual(samples, wanted, Instant.now()));
        }
        explain(cluster, live, cadence, all.all().isEmpty(), samples.isEmpty())
                .ifPresent(why -> notices.add(new Notice(Notice.Kind.PARTIAL, why)));
        return new JobSeries(query.job(), all.all(), lines, cadence, List.copyOf(notices));
    }

    /** The length of the latest sample, or the wait for the next if that is longer; null once that is far overdue. */
    static @Nullable Duration actual(List<JobSample> samples, Duration wanted, Instant now) {
        JobSample last =
                samples.stream().max(Comparator.comparing(JobSample::time)).orElse(null);
        if (last == null) {
            return null;
        }
        long waited = Duration.between(last.time(), now).toSeconds();
        long length = Math.max(wanted.toSeconds(), Math.round(last.seconds()));
        if (waited > 2 * length + ABANDONED.toSeconds()) {
            return null;
        }
        // A round may be a few seconds late, and a mirror some more.
        long longest = Math.max(length, waited - Intervals.USUAL.toSeconds() * 2);
        return longest < wanted.toSeconds() * STRETCHED + 1 ? wanted : Duration.ofSeconds(longest);
    }

    private static @Nullable Job live(Cluster cluster, String id, List<Notice> notices) {
        if (!cluster.can(Capability.WATCH)) {
            return null;
        }
        List<Job> jobs;
        try {
            jobs = cluster.snapshot(Set.of(Part.JOBS)).get(Part.JOBS);
        } catch (Fault fault) {
            notices.add(new Notice(Notice.Kind.STALE, fault.sentence()));
            return null;
        }
        Job job = jobs.stream().filter(one -> one.id().equals(id)).findFirst().orElse(null);
        if (job == null) {
            jobs.stream().filter(one -> one.whole().equals(id)).findFirst().ifPresent(task -> {
                throw Fault.badInput("Job " + id + " has several parts; name one, such as " + task.id() + ".");
            });
        }
        return job;
    }

    private static Optional<String> explain(
            Cluster cluster,
            @Nullable Job live,
            JobSeries.@Nullable Cadence cadence,
            boolean unstarted,
            boolean empty) {
        if (live == null || cadence == null) {
            return unstarted
                    ? Optional.of("The job has not started.")
                    : empty
                            ? Optional.of(
                                    "The job has no samples: they are taken while an agent runs, or a workbench has the job open.")
                            : Optional.empty();
        }
        Duration actual = cadence.actual();
        if (actual != null) {
            return actual.equals(cadence.wanted())
                    ? Optional.empty()
                    : Optional.of(
                            "The job is sampled every " + Durations.format(actual.toSeconds()) + " rather than every "
                                    + Durations.format(cadence.wanted().toSeconds())
                                    + ": many jobs share the calls, or its source renews its figures no more often.");
        }
        String lack = empty ? "The job has no samples yet" : "The job has no recent samples";
        try {
            Optional<String> closed = cluster.upstream().follows()
                    ? Optional.empty()
                    : cluster.session().meter().flatMap(meter -> meter.whyNot(live));
            return Optional.of(closed.map(why -> lack + ". " + why)
                    .orElse(lack + ": they are taken while an agent runs, or a workbench has the job open."));
        } catch (Fault fault) {
            return Optional.of(lack + ". " + fault.sentence());
        }
    }
}
