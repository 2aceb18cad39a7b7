package org.batchdeck.connector.limit;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Quantity;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A limit, and how much of it is taken.
 *
 * @param subject the user, account or node that this count is of, where they count apart
 * @param used null when unknown; of a limit per job, the largest job's
 */
public record LimitUse(
        Limit limit, @Nullable Ref subject, @Nullable Double used) {
    /** How near it is. */
    public enum State implements Status {
        CLEAR(Tone.GOOD),
        NEAR(Tone.WARNING),
        OVER_SOFT(Tone.WARNING),
        REACHED(Tone.BAD);

        private final Tone tone;

        State(Tone tone) {
            this.tone = tone;
        }

        @Override
        public Tone tone() {
            return tone;
        }
    }

    private static final double NEAR_FROM = 0.9;

    /** One for each that counts apart and has jobs; else one. */
    public static List<LimitUse> of(Limit limit, @Nullable JobIndex index) {
        if (limit.used() != null
                || index == null
                || !limit.covers().stream().allMatch(ref -> JobIndex.tells(ref.kind()))) {
            return List.of(new LimitUse(limit, null, limit.used()));
        }
        List<Job> jobs = index.covered(limit.covers());
        if (jobs.isEmpty() && limit.scope() != Limit.Scope.PER_JOB) {
            return List.of(new LimitUse(limit, null, Holdings.tell(limit.measure()) ? Double.valueOf(0) : null));
        }
        Map<Ref, List<Job>> apart = new LinkedHashMap<>();
        jobs.forEach(job -> subjectsOf(limit.scope(), job)
                .forEach(ref ->
                        apart.computeIfAbsent(ref, key -> new ArrayList<>()).add(job)));
        if (apart.isEmpty()) {
            return List.of(counted(limit, null, jobs));
        }
        return apart.entrySet().stream()
                .map(entry -> counted(limit, entry.getKey(), entry.getValue()))
                .toList();
    }

    /** Against the hard limit, or the soft one if that is all. A limit per job is not used up. */
    public @Nullable Double fullness() {
        Double bound = limit.hard() != null ? limit.hard() : limit.soft();
        if (used == null || bound == null || limit.scope() == Limit.Scope.PER_JOB) {
            return null;
        }
        return bound == 0 ? 1 : used / bound;
    }

    public @Nullable State state() {
        Double fullness = fullness();
        if (fullness == null || used == null) {
            return null;
        }
        if (limit.hard() != null && fullness >= 1) {
            return State.REACHED;
        }
        return limit.soft() != null && used > limit.soft()
                ? State.OVER_SOFT
                : fullness >= NEAR_FROM ? State.NEAR : State.CLEAR;
    }

    /** Those whose own limit it is: where it is set, who it is counted for, and the one user or other that it covers. */
    public List<Ref> bearers() {
        List<Ref> users = limit.covers().stream()
                .filter(ref -> ref.kind().equals(Credential.USER))
                .toList();
        List<Ref> covered = users.isEmpty() ? limit.covers() : users;
        List<Ref> all = new ArrayList<>(List.of(limit.holder()));
        if (covered.size() == 1) {
            all.add(covered.getFirst());
        }
        if (subject != null) {
            all.add(subject);
        }
        return all;
    }

    /** Such as "cores per user". */
    public String measure() {
        String what = switch (limit.measure()) {
            case OTHER -> limit.resource();
            case GPUS -> "GPUs";
            case CORE_SECONDS -> "core-hours";
            case OUTSTANDING_CORE_SECONDS -> "outstanding core-hours";
            default -> Words.id(limit.measure().name()).replace('-', ' ');
        };
        return limit.scope() == Limit.Scope.TOTAL
                ? what
                : what + " " + Words.id(limit.scope().name()).replace('-', ' ');
    }

    /** An amount in the unit that {@link #measure} names. */
    public @Nullable Quantity quantity(@Nullable Double amount) {
        return amount == null
                ? null
                : switch (limit.measure()) {
                    case MEMORY -> new Quantity(Unit.BYTES, Math.round(amount));
                    case WALL_TIME -> new Quantity(Unit.SECONDS, Math.round(amount));
                    case CORE_SECONDS, OUTSTANDING_CORE_SECONDS -> new Quantity(Unit.HOURS, amount / 3600);
                    default ->
                        amount == Math.rint(amount)
                                ? new Quantity(Unit.COUNT, Math.round(amount))
                                : new Quantity(Unit.NUMBER, amount);
                };
    }

    /** Such as "60 of 64 cores". */
    public String words() {
        return Unit.MIXED.format(quantity(used), ZoneOffset.UTC) + " of "
                + Unit.MIXED.format(quantity(limit.hard() != null ? limit.hard() : limit.soft()), ZoneOffset.UTC) + " "
                + measure();
    }

    private static List<Ref> subjectsOf(Limit.Scope scope, Job job) {
        return switch (scope) {
            case TOTAL, PER_JOB -> List.of();
            case PER_USER ->
                Stream.ofNullable(job.credentials().user())
                        .map(name -> new Ref(Credential.USER, name))
                        .toList();
            case PER_ACCOUNT ->
                Stream.ofNullable(job.credentials().account())
                        .map(name -> new Ref(Credential.ACCOUNT, name))
                        .toList();
            case PER_NODE ->
                job.state() == JobState.PENDING
                        ? List.of()
                        : Holdings.hostsOf(job).stream()
                                .map(host -> new Ref("node", host))
                                .toList();
        };
    }

    private static LimitUse counted(Limit limit, @Nullable Ref subject, List<Job> jobs) {
        // A job does not say how it is spread over its nodes.
        boolean spread = limit.scope() == Limit.Scope.PER_NODE
                && limit.measure() != Limit.Measure.JOBS
                && jobs.stream().anyMatch(job -> Holdings.hostsOf(job).size() > 1);
        Long used = spread
                ? null
                : limit.scope() == Limit.Scope.PER_JOB
                        ? Holdings.largest(limit.measure(), jobs)
                        : Holdings.of(limit.measure(), jobs);
        return new LimitUse(limit, subject, used == null ? null : used.doubleValue());
    }
}
