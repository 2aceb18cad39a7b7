package org.batchdeck.diagnostics.internal.explain;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.LogLevel;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Line.Topic;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds a job in the queue or in the history, and has it explained. */
@Component(service = Explainer.class)
public final class Explainer {
    public static final Set<Part<?>> PARTS = Set.of(
            Part.JOBS,
            Part.NODES,
            Part.QUEUES,
            Part.RESERVATIONS,
            Part.CREDENTIALS,
            Part.LIMITS,
            Part.LICENSES,
            Part.SCHEDULER);

    private static final String FORECAST = "forecast";
    private static final int MOST_ATTEMPTS = 10_000;

    private final History history;
    private final Supplier<Optional<Dataset>> forecasts;

    /** @param job of an array, the task that was picked */
    public record Explanation(String job, JobState state, List<Line> lines, List<Notice> notices) {}

    /** {@link Datasets} cannot be had here, since it needs this one's dataset. */
    @Activate
    public Explainer(@Reference History history, BundleContext context) {
        this.history = history;
        forecasts = () -> Optional.ofNullable(context.getServiceReference(Datasets.class))
                .map(context::getService)
                .flatMap(all -> all.find(FORECAST));
    }

    /** @param ended picks a finished attempt */
    public Explanation explain(Cluster cluster, String id, @Nullable Instant ended, ZoneId zone) {
        if (id.isBlank()) {
            throw Fault.badInput("Name the job by its id.");
        }
        Reading<List<Job>> queue = ended == null && cluster.can(Capability.WATCH)
                ? cluster.snapshot(Set.of(Part.JOBS)).reading(Part.JOBS).orElse(null)
                : null;
        List<Job> queued = queue == null ? null : queue.value();
        Optional<Job> job = Stream.ofNullable(queued)
                .flatMap(List::stream)
                .filter(one -> one.id().equals(id) || one.whole().equals(id))
                .min(Comparator.comparing(one -> one.state() != JobState.PENDING));
        if (job.isPresent() && !job.get().state().ended()) {
            return present(cluster, job.get(), zone);
        }
        // While the queue is unknown, a job whose last attempt has ended may be waiting there again.
        String unreachable = queue == null ? null : queue.failure();
        List<Attempt> attempts = attempts(cluster, id, unreachable == null);
        Attempt attempt = attempts.stream()
                .filter(one -> ended == null || ended.equals(one.times().end()))
                .max(Comparator.comparing(one ->
                        !one.id().equals(id) && one.state() != JobState.COMPLETED && one.state() != JobState.REQUEUED))
                .map(first -> attempts.stream()
                        .filter(one -> one.id().equals(first.id())
                                && (ended == null || ended.equals(one.times().end())))
                        .toList()
                        .getLast())
                .orElseThrow(() -> Fault.failed(
                        unreachable != null
                                ? unreachable
                                : "Job " + Words.oneLine(id) + " is not in the queue of " + cluster.name()
                                        + ", nor yet in its history."));
        List<Notice> notices = new ArrayList<>(cluster.notices());
        Optional.ofNullable(unreachable)
                .ifPresent(
                        why -> notices.add(new Notice(Notice.Kind.PARTIAL, "This is from the history alone. " + why)));
        return new Explanation(
                attempt.id(),
                attempt.state(),
                new Ending(attempt, zone)
                        .lines(attempts.stream()
                                .filter(one -> one.id().equals(attempt.id()))
                                .toList()),
                notices);
    }

    private Explanation present(Cluster cluster, Job job, ZoneId zone) {
        if (job.state() != JobState.PENDING) {
            return new Explanation(
                    job.id(),
                    job.state(),
                    started(job, zone),
                    cluster.notices(cluster.latest(), Set.of(Part.JOBS), zone));
        }
        Snapshot snapshot = cluster.snapshot(PARTS);
        Reading<List<Job>> queue = snapshot.reading(Part.JOBS).orElseThrow();
        Dossier dossier = queue.failure() == null ? inspected(cluster, job) : null;
        Job fuller = dossier == null
                ? job
                : new Job(
                        job.id(),
                        job.name(),
                        job.state(),
                        job.nativeState(),
                        job.credentials(),
                        job.resources(),
                        job.times(),
                        job.standing(),
                        job.hosts(),
                        dossier.details(),
                        job.extra());
        List<Cause> causes =
                cluster.driver().orElseThrow().causes(fuller, dossier == null ? Map.of() : dossier.facts());
        return new Explanation(
                job.id(),
                job.state(),
                new Waiting(fuller, snapshot, queue.time(), zone).lines(causes, () -> forecast(cluster, job, zone)),
                cluster.notices(snapshot, PARTS, zone));
    }

    private static List<Line> started(Job job, ZoneId zone) {
        String where = job.hosts() == null ? "" : " on " + job.hosts();
        return switch (job.state()) {
            case RUNNING ->
                List.of(Line.of(
                        Topic.WHY,
                        "It does not wait: it has been running" + where + " since "
                                + Unit.TIME.format(job.times().start(), zone) + "."
                                + job.latestEnd()
                                        .map(end -> " Its time runs out at " + Unit.TIME.format(end, zone) + ".")
                                        .orElse("")));
            case SUSPENDED ->
                List.of(
                        Line.of(
                                Topic.WHY,
                                "It is suspended" + where + ", by a person or to make room for a job that goes first."),
                        Line.of(
                                Topic.REMEDY,
                                "Wait for that job to end, or resume it with \"batchdeck job resume " + job.id()
                                        + "\"."));
            case COMPLETING ->
                List.of(
                        Line.of(Topic.WHY, "It has ended, and is being cleaned up" + where + "."),
                        Line.of(
                                Topic.REMEDY,
                                "If that lasts, look for a hung process, file system or epilogue on its nodes."));
            default ->
                List.of(Line.of(Topic.WHY, "The scheduler gives its state as " + Words.quote(job.nativeState()) + "."));
        };
    }

    /** The list of jobs tells nearly as much. */
    private static @Nullable Dossier inspected(Cluster cluster, Job job) {
        try {
            return cluster.session().inspect(job);
        } catch (Fault fault) {
            return null;
        }
    }

    /** The earliest first. A job that has only just ended is asked of the scheduler, and not stored. */
    private List<Attempt> attempts(Cluster cluster, String id, boolean reachable) {
        Predicate<Attempt> wanted = one -> one.state().ended()
                && (one.id().equals(id)
                        || Stream.of("_", ".", "+").anyMatch(joiner -> one.id().startsWith(id + joiner)));
        List<Attempt> found = new ArrayList<>(history.attempts(
                Frozen.presentOf(cluster),
                new AttemptSearch(
                        null,
                        Frozen.timeOf(cluster).orElse(null),
                        null,
                        List.of(id),
                        Map.of(),
                        all -> all.stream().filter(wanted).toList(),
                        MOST_ATTEMPTS)));
        if (found.stream().allMatch(one -> one.state() == JobState.REQUEUED)
                && reachable
                && cluster.can(Capability.HISTORY)
                && !cluster.can(Capability.DEMO)) {
            cluster.session().history(null, one -> {
                if (wanted.test(one)
                        && found.stream()
                                .noneMatch(known -> known.id().equals(one.id())
                                        && known.times().equals(one.times()))) {
                    found.add(one);
                }
            });
        }
        found.sort(Comparator.comparing(one -> one.times().end(), Comparator.nullsFirst(Comparator.naturalOrder())));
        return found;
    }

    /** The rest of an explanation holds without it. */
    private Optional<Instant> forecast(Cluster cluster, Job job, ZoneId zone) {
        try {
            return forecasts
                    .get()
                    .flatMap(dataset ->
                            startIn(dataset.read(Request.of(cluster, zone).with(Map.of("job", job.id()))), job.id()));
        } catch (Fault fault) {
            LogLevel.INFO.log(Explainer.class, () -> "There is no forecast. " + fault.sentence());
            return Optional.empty();
        }
    }

    private static Optional<Instant> startIn(Table forecast, String job) {
        int id = forecast.indexOf("id");
        int start = forecast.indexOf("start");
        return IntStream.range(0, forecast.size())
                .filter(row -> job.equals(forecast.value(row, id)))
                .mapToObj(row -> forecast.value(row, start))
                .filter(Instant.class::isInstance)
                .map(Instant.class::cast)
                .findFirst();
    }
}
