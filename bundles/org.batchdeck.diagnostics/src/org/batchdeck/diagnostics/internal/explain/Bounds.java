package org.batchdeck.diagnostics.internal.explain;

import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.diagnosis.Cause;
import org.batchdeck.connector.limit.Holdings;
import org.batchdeck.connector.limit.JobIndex;
import org.batchdeck.connector.limit.LimitUse;
import org.batchdeck.connector.limit.Lineage;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Limit.Scope;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Words;
import org.batchdeck.diagnostics.internal.explain.Line.Topic;
import org.jspecify.annotations.Nullable;

/** The limits that a pending job counts against. */
final class Bounds {
    private static final int MOST_TOLD = 3;

    private final Job job;
    private final List<Tally> all;

    /**
     * @param holders the started jobs that count together with this one
     * @param wanted what this job would add
     */
    private record Tally(
            Limit limit,
            List<Job> holders,
            @Nullable Double used,
            @Nullable Double wanted) {
        double bound() {
            return limit.hard() != null && (limit.soft() == null || total() > limit.hard())
                    ? limit.hard()
                    : Objects.requireNonNullElse(limit.soft(), Double.POSITIVE_INFINITY);
        }

        boolean isSoft() {
            return limit.hard() == null || bound() < limit.hard();
        }

        double total() {
            return Objects.requireNonNullElse(used, 0.0) + Objects.requireNonNullElse(wanted, 0.0);
        }

        boolean isPassed() {
            return total() > bound() || (wanted == null && used != null && used >= bound());
        }

        boolean isTooSmall() {
            return wanted != null && wanted > bound();
        }

        String amount(@Nullable Double value) {
            return Unit.MIXED.format(new LimitUse(limit, null, used).quantity(value), ZoneOffset.UTC);
        }

        String name() {
            return "limit of " + limit.holder().words() + " on " + new LimitUse(limit, null, null).measure();
        }
    }

    Bounds(Job job, Snapshot snapshot) {
        this.job = job;
        Lineage lineage = new Lineage(snapshot.find(Part.CREDENTIALS).orElse(List.of()));
        JobIndex own = new JobIndex(List.of(job), lineage);
        JobIndex started = new JobIndex(
                snapshot.get(Part.JOBS).stream()
                        .filter(one -> one.state() != JobState.PENDING)
                        .toList(),
                lineage);
        // What bounds submission keeps no job waiting.
        all = snapshot.find(Part.LIMITS).orElse(List.of()).stream()
                .filter(limit -> limit.measure() != Limit.Measure.SUBMITTED_JOBS
                        && !own.covered(limit.covers()).isEmpty())
                .map(limit -> standing(limit, started.covered(limit.covers())))
                .sorted(Comparator.comparingDouble(one -> -one.total() / Math.max(one.bound(), Double.MIN_NORMAL)))
                .toList();
    }

    /** The limits that the scheduler means: those that the job would pass, or else the fullest. */
    List<Line> blamed(Cause cause) {
        List<Tally> meant =
                all.stream().filter(one -> cause.limits().test(one.limit)).toList();
        if (meant.isEmpty()) {
            return List.of(
                    Line.of(Topic.LIMIT, "The limit is not among those that can be read from here."),
                    Line.of(Topic.REMEDY, "Wait until jobs that count against the limit end, or raise it."));
        }
        List<Tally> passed =
                meant.stream().filter(Tally::isPassed).limit(MOST_TOLD).toList();
        return (passed.isEmpty() ? meant.subList(0, 1) : passed)
                .stream()
                        .flatMap(one -> Stream.of(told("The ", one), remedy(one)))
                        .toList();
    }

    /** For a scheduler that gives no reason: the hard limits that the job would pass. */
    Optional<Cause> suspected() {
        List<Limit> passed = all.stream()
                .filter(one -> one.isPassed() && !one.isSoft())
                .map(Tally::limit)
                .toList();
        return passed.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cause(
                        Cause.Kind.LIMIT,
                        "The scheduler gives no reason, so this is by Batchdeck's count.",
                        passed::contains));
    }

    /** Those that the scheduler has not named. Another of its rules may override them. */
    List<Line> looming() {
        return all.stream()
                .filter(Tally::isPassed)
                .limit(MOST_TOLD)
                .map(one -> told("A limit may hold it as well. The ", one))
                .toList();
    }

    private Tally standing(Limit limit, List<Job> covered) {
        List<Job> holders = covered.stream()
                .filter(other -> switch (limit.scope()) {
                    case TOTAL -> true;
                    case PER_USER ->
                        Objects.equals(
                                other.credentials().user(), job.credentials().user());
                    case PER_ACCOUNT ->
                        Objects.equals(
                                other.credentials().account(), job.credentials().account());
                    case PER_JOB, PER_NODE -> false;
                })
                .toList();
        if (limit.scope() == Scope.PER_NODE) {
            return new Tally(limit, holders, null, null);
        }
        Double used = limit.scope() == Scope.PER_JOB
                ? null
                : limit.used() != null ? limit.used() : real(Holdings.of(limit.measure(), holders));
        return new Tally(limit, holders, used, real(wanted(limit.measure())));
    }

    private @Nullable Number wanted(Limit.Measure measure) {
        Long seconds = job.times().limitSeconds();
        Integer cores = job.resources().cores();
        return switch (measure) {
            case JOBS -> Integer.valueOf(1);
            case CORES -> cores;
            case NODES -> job.resources().nodes();
            case GPUS -> job.resources().gpus();
            case MEMORY -> job.resources().memoryBytes();
            case WALL_TIME -> seconds;
            case CORE_SECONDS, OUTSTANDING_CORE_SECONDS ->
                seconds == null || cores == null ? null : Long.valueOf(seconds * cores);
            case SUBMITTED_JOBS, OTHER -> null;
        };
    }

    private static Line told(String opening, Tally one) {
        String text = opening + (one.isSoft() ? "soft " : "") + one.name() + " is " + one.amount(one.bound())
                + " (the setting " + one.limit.setting() + ")."
                + (one.used == null ? "" : " In use: " + one.amount(one.used) + ".")
                + (one.wanted == null ? "" : " This job needs " + one.amount(one.wanted) + ".") + users(one);
        return Line.of(Topic.LIMIT, text)
                .leadingTo("limits", Filter.term("holder", one.limit.holder().words()))
                .leadingTo(one.holders);
    }

    private static String users(Tally one) {
        Limit.Measure measure = one.limit.measure();
        Function<List<Job>, Long> share =
                jobs -> Objects.requireNonNullElse(Holdings.of(measure, jobs), (long) jobs.size());
        List<String> users = one.holders.stream()
                .collect(Collectors.groupingBy(
                        other -> Objects.toString(other.credentials().user(), "an unknown user"),
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingLong(own -> -share.apply(own.getValue())))
                .map(own -> own.getKey() + " ("
                        + (measure != Limit.Measure.JOBS && Holdings.of(measure, own.getValue()) instanceof Long held
                                ? one.amount((double) held) + " in "
                                : "")
                        + Words.named(
                                "job", own.getValue().stream().map(Job::id).toList()) + ")")
                .toList();
        return users.isEmpty() ? "" : " It is being used by " + Words.some(users) + ".";
    }

    private static Line remedy(Tally one) {
        String raise = "raise the " + one.name()
                + (one.isPassed() && one.wanted != null ? " to at least " + one.amount(one.total()) : "");
        String otherwise = one.isSoft()
                ? "Wait until the cluster has nothing else to run"
                : one.isTooSmall()
                        ? "Waiting will not help: ask for less"
                        : one.limit.measure() == Limit.Measure.CORE_SECONDS
                                ? "Ask for less time or fewer cores"
                                : "Wait until jobs that count against it end";
        return Line.of(Topic.REMEDY, otherwise + ", or " + raise + ".")
                .leadingTo(
                        "credentials",
                        Filter.term("credential", one.limit.holder().words()));
    }

    private static @Nullable Double real(@Nullable Number number) {
        return number == null ? null : Double.valueOf(number.doubleValue());
    }
}
