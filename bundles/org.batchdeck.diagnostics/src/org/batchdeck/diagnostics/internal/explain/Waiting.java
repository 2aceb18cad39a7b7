package org.batchdeck.diagnostics.internal.explain;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.diagnosis.Cause.Kind;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Totals;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Fit.Verdict;
import org.batchdeck.diagnostics.internal.explain.Line.Topic;
import org.jspecify.annotations.Nullable;

/** Why a pending job waits. The driver gives the scheduler's reason, and the snapshot the figures behind it. */
final class Waiting {
    /** Reasons that say nothing of the job itself, and that the cluster's state may better. */
    private static final Set<Kind> VAGUE =
            EnumSet.of(Kind.UNSAID, Kind.PRIORITY, Kind.RESOURCES, Kind.NODES_UNAVAILABLE);

    private final Job job;
    private final Snapshot snapshot;
    private final Instant now;
    private final ZoneId zone;
    private final List<Job> jobs;
    private final List<Queue> queues;
    private final @Nullable Fit fit;

    Waiting(Job job, Snapshot snapshot, Instant now, ZoneId zone) {
        this.job = job;
        this.snapshot = snapshot;
        this.now = now;
        this.zone = zone;
        jobs = snapshot.get(Part.JOBS);
        queues = snapshot.find(Part.QUEUES).orElse(List.of()).stream()
                .filter(queue -> job.queues().isEmpty() || job.queues().contains(queue.name()))
                .toList();
        fit = snapshot.find(Part.NODES)
                .map(nodes ->
                        new Fit(job, nodes, snapshot.find(Part.RESERVATIONS).orElse(List.of()), now))
                .orElse(null);
    }

    /** @param forecast asked only if the scheduler has no start time of its own */
    List<Line> lines(List<Cause> given, Supplier<Optional<Instant>> forecast) {
        Bounds bounds = new Bounds(job, snapshot);
        List<Cause> causes = given.stream()
                .map(this::bettered)
                .map(cause -> cause.kind() == Kind.UNSAID ? bounds.suspected().orElse(cause) : cause)
                .toList();
        List<Line> lines = new ArrayList<>();
        for (Cause cause : causes) {
            String remedy = Wording.remedy(cause.kind());
            lines.add(new Line(
                    Topic.WHY, (Wording.why(cause.kind()) + " " + cause.detail()).strip(), cause.kind(), null));
            lines.addAll(particulars(cause.kind()));
            if (cause.kind() == Kind.LIMIT) {
                lines.addAll(bounds.blamed(cause));
            }
            if (!remedy.isEmpty()) {
                lines.add(Line.of(Topic.REMEDY, remedy.replace("ID", job.id())));
            }
        }
        if (job.standing().reason() instanceof String reason
                && causes.getFirst().kind() != Kind.OTHER) {
            lines.add(Line.of(Topic.WHY, "The scheduler's word for it is " + Words.quote(reason) + "."));
        }
        if (causes.stream().noneMatch(cause -> cause.kind() == Kind.LIMIT)) {
            lines.addAll(bounds.looming());
        }
        boolean passes = causes.stream().allMatch(cause -> Wording.passes(cause.kind()));
        if (passes) {
            lines.add(ahead());
        }
        // A node does not tell that one of its queues is in error, and would seem to have room.
        if (fit != null && causes.getFirst().kind() != Kind.QUEUE_ERROR) {
            lines.addAll(fit.lines());
        }
        lines.add(Line.of(Topic.START, passes ? start(forecast) : "It will not start until someone acts."));
        lines.sort(Comparator.comparing(Line::topic));
        return lines;
    }

    private Cause bettered(Cause cause) {
        if (!VAGUE.contains(cause.kind())) {
            return cause;
        }
        if (snapshot.find(Part.SCHEDULER).filter(Scheduler::paused).isPresent()) {
            return Cause.of(Kind.PAUSED);
        }
        if (allQueues(queue -> queue.slots() instanceof Queue.SlotCounts slots
                && slots.total() > 0
                && slots.error() >= slots.total())) {
            return Cause.of(Kind.QUEUE_ERROR, cause.detail());
        }
        if (allQueues(queue -> queue.state() == QueueState.STOPPED || queue.state() == QueueState.CLOSED)) {
            return Cause.of(Kind.QUEUE_STOPPED, cause.detail());
        }
        if (fit == null || snapshot.reading(Part.NODES).map(Reading::partial).isPresent()) {
            return cause;
        }
        return !fit.suffices(Verdict.OUT)
                ? Cause.of(Kind.UNSATISFIABLE, cause.detail())
                : !fit.suffices(Verdict.RESERVED) ? Cause.of(Kind.NODES_UNAVAILABLE, cause.detail()) : cause;
    }

    private boolean allQueues(Predicate<Queue> test) {
        return !queues.isEmpty() && queues.stream().allMatch(test);
    }

    private List<Line> particulars(Kind kind) {
        return switch (kind) {
            case DEPENDENCY, BROKEN_DEPENDENCY ->
                job.details().asked().dependencies().stream()
                        .limit(10)
                        .map(this::dependency)
                        .toList();
            case ARRAY_LIMIT -> {
                List<Job> running = jobs.stream()
                        .filter(one ->
                                one.state() != JobState.PENDING && one.whole().equals(job.whole()))
                        .toList();
                yield List.of(Line.of(
                                Topic.LIMIT,
                                "Array " + job.whole() + " has " + Words.count(running.size(), "task") + " running.")
                        .leadingTo(running));
            }
            case QUEUE_STOPPED, QUEUE_ERROR, SIZE ->
                queues.stream().map(queue -> queue(queue, kind)).toList();
            case LICENSE ->
                snapshot.find(Part.LICENSES).orElse(List.of()).stream()
                        .filter(one -> job.extra().entrySet().stream()
                                        .anyMatch(said -> names(said.getKey() + " " + said.getValue(), one.name()))
                                || Objects.equals(one.available(), 0L))
                        .map(Waiting::license)
                        .toList();
            case RESERVATION ->
                snapshot.find(Part.RESERVATIONS).orElse(List.of()).stream()
                        .filter(one -> one.id().equals(job.details().asked().reservation()))
                        .map(one -> Line.of(
                                        Topic.WHY,
                                        "Reservation " + one.name() + " lasts from "
                                                + Unit.TIME.format(one.start(), zone)
                                                + (one.end() == null
                                                        ? " on"
                                                        : " to " + Unit.TIME.format(one.end(), zone))
                                                + ".")
                                .leadingTo("reservations", Filter.term("id", one.id())))
                        .toList();
            default -> List.of();
        };
    }

    private static boolean names(String text, String name) {
        return List.of(text.split("[\\s,;:=|*]+")).contains(name);
    }

    private Line queue(Queue queue, Kind kind) {
        String state = kind == Kind.QUEUE_ERROR
                ? " is in error"
                : kind != Kind.SIZE
                        ? " is " + queue.state().word()
                        : (queue.limitSeconds() instanceof Long most
                                        ? " allows " + Durations.format(most)
                                        : " has no time limit")
                                + ", and the job asks for "
                                + (job.times().limitSeconds() instanceof Long limit
                                        ? Durations.format(limit)
                                        : "no limit");
        return Line.of(Topic.WHY, "Queue " + queue.name() + state + ".")
                .leadingTo("queues", Filter.term("name", queue.name()));
    }

    private static Line license(License one) {
        List<String> holders = Objects.requireNonNullElse(one.holders(), List.<License.Holder>of()).stream()
                .map(License.Holder::user)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return Line.of(
                        Topic.LIMIT,
                        "Licence " + one.key() + " has " + Unit.COUNT.format(one.used(), ZoneOffset.UTC) + " of "
                                + Unit.COUNT.format(one.total(), ZoneOffset.UTC) + " in use"
                                + (holders.isEmpty() ? "" : ", by " + Words.some(holders)) + ".")
                .leadingTo("licenses", "");
    }

    private Line dependency(JobDetails.Dependency one) {
        if (one.job().isEmpty()) {
            return Line.of(Topic.WHY, "It depends on " + one.condition() + ".");
        }
        List<Job> awaited = jobs.stream()
                .filter(other -> other.id().equals(one.job()) || other.whole().equals(one.job()))
                .toList();
        Line line = Line.of(
                Topic.WHY,
                "It depends on job " + one.job() + " (" + one.condition() + "), which "
                        + (awaited.isEmpty()
                                ? "has left the queue"
                                : "is "
                                        + awaited.stream()
                                                .map(other -> other.state().word()
                                                        + (other.state() == JobState.PENDING
                                                                        && other.standing()
                                                                                        .reason()
                                                                                != null
                                                                ? " ("
                                                                        + other.standing()
                                                                                .reason() + ")"
                                                                : ""))
                                                .distinct()
                                                .limit(3)
                                                .collect(Collectors.joining(" and ")))
                        + ".");
        return line.leadingTo("finished-jobs", Filter.term("id", one.job())).leadingTo(awaited);
    }

    private Line ahead() {
        if (job.standing().priority() == null) {
            return Line.of(Topic.AHEAD, "The scheduler tells no priority for it.");
        }
        Comparator<Job> order = Comparator.comparing(
                        (Job one) -> one.standing().priority(), Comparator.nullsLast(Comparator.reverseOrder()))
                .thenComparing(one -> one.times().submit(), Comparator.nullsLast(Comparator.naturalOrder()))
                .thenComparing(Job::id, NaturalOrder::compare);
        List<String> own = job.queues();
        List<Job> ahead = jobs.stream()
                .filter(one -> one.standing().eligibility() == Eligibility.ELIGIBLE
                        && order.compare(one, job) < 0
                        && (own.isEmpty() || one.queues().isEmpty() || !Collections.disjoint(own, one.queues())))
                .sorted(order)
                .toList();
        if (ahead.isEmpty()) {
            return Line.of(Topic.AHEAD, "No eligible job in its queues is ahead of it.");
        }
        Long cores = Totals.sum(ahead, one -> one.resources().cores());
        return Line.of(
                        Topic.AHEAD,
                        Words.count(ahead.size(), "eligible job") + " in its queues "
                                + (ahead.size() == 1 ? "is" : "are") + " ahead of it"
                                + (cores == null ? "" : ", asking for " + Words.count(cores, "core")) + ": "
                                + Words.some(ahead.stream()
                                        .map(one -> one.id()
                                                + (one.credentials().user() instanceof String user
                                                        ? " (" + user + ")"
                                                        : ""))
                                        .toList())
                                + ".")
                .leadingTo(ahead);
    }

    private String start(Supplier<Optional<Instant>> forecast) {
        if (job.standing().expectedStart() instanceof Instant time) {
            return "The scheduler expects it to start " + when(time)
                    + (job.standing().expectedHosts() instanceof String hosts ? ", on " + hosts : "") + ".";
        }
        return forecast.get()
                .map(time -> "The scheduler gives no time. Batchdeck's simulation has it start " + when(time) + ".")
                .orElse("The scheduler gives no time, and there is no forecast.");
    }

    private String when(Instant time) {
        return time.isAfter(now)
                ? "at " + Unit.TIME.format(time, zone) + ", in "
                        + Durations.format(Duration.between(now, time).toSeconds())
                : "any moment now";
    }
}
