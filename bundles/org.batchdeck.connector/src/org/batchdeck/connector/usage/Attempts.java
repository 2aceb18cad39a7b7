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
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** The started attempts of one job, in order. Its id may have been another job's before. */
record Attempts(List<Attempt> all) {
    /** The scheduler's clock and the sampler's may differ, as may its list and its accounting. */
    static final Duration SLACK = Duration.ofSeconds(10);

    private static final Set<JobState> RUN_AGAIN = Set.of(JobState.REQUEUED, JobState.NODE_FAIL, JobState.PREEMPTED);

    /**
     * @param recorded what the history has of its id
     * @param live as the queue has it
     * @param ended picks, of several jobs with that id, the one with an attempt that ended then
     */
    static Attempts of(List<Attempt> recorded, @Nullable Job live, @Nullable Instant ended) {
        Instant since = live == null || live.state() == JobState.PENDING
                ? null
                : live.times().start();
        List<Attempt> known = new ArrayList<>(recorded.stream()
                .filter(one -> one.times().start() != null)
                .filter(one -> since == null
                        || startOf(one).isBefore(since.minus(SLACK))
                        || (one.state().ended()
                                && runsAgain(one)
                                && startOf(one).isBefore(since)))
                .filter(one -> one.state().ended() || live == null)
                .sorted(Comparator.comparing(Attempts::startOf))
                .toList());
        if (live != null && since != null) {
            known.add(attempt(live));
        }
        List<List<Attempt>> jobs = new ArrayList<>();
        for (Attempt attempt : known) {
            if (jobs.isEmpty() || !runsAgain(jobs.getLast().getLast())) {
                jobs.add(new ArrayList<>());
            }
            jobs.getLast().add(attempt);
        }
        if (ended == null && live != null && since == null) {
            jobs.removeIf(job -> !runsAgain(job.getLast()));
        }
        return new Attempts(jobs.reversed().stream()
                .filter(job -> ended == null
                        || job.stream().anyMatch(one -> ended.equals(one.times().end())))
                .findFirst()
                .map(List::copyOf)
                .orElse(List.of()));
    }

    /** With the last so many of the attempts that only these samples know of, as before the history has them. */
    Attempts withThoseOf(List<JobSample> samples, int most) {
        Map<Instant, JobSample> unknown = new TreeMap<>();
        samples.stream().filter(one -> at(one.time()) < 0).forEach(one -> unknown.putIfAbsent(one.start(), one));
        unknown.keySet()
                .removeIf(start -> all.stream()
                        .anyMatch(known ->
                                Duration.between(startOf(known), start).abs().compareTo(SLACK) <= 0));
        Stream<Attempt> more = unknown.values().stream()
                .skip(Math.max(0, unknown.size() - most))
                .map(one -> new Attempt(
                        one.job(),
                        null,
                        JobState.UNKNOWN,
                        Attempt.Role.JOB,
                        new Credentials(null, null, null, null, null),
                        new Resources(null, null, null, null),
                        null,
                        new JobTimes(null, null, one.start(), null, null, null),
                        Attempt.Outcome.UNKNOWN,
                        null));
        return new Attempts(Stream.concat(all.stream(), more)
                .sorted(Comparator.comparing(Attempts::startOf))
                .toList());
    }

    /** The place of the one that ran at this time; -1 if none did. */
    int at(Instant time) {
        for (int index = all.size() - 1; index >= 0; index--) {
            Attempt attempt = all.get(index);
            if (time.isAfter(index == 0 ? startOf(attempt).minus(SLACK) : startOf(attempt))) {
                Instant end = endOf(attempt);
                return end == null || !time.isAfter(end) ? index : -1;
            }
        }
        return -1;
    }

    /** In which their samples were taken. */
    Period period() {
        return all.isEmpty()
                ? Period.ALL
                : new Period(
                        startOf(all.getFirst()).minus(SLACK),
                        Optional.ofNullable(endOf(all.getLast()))
                                .filter(end -> end.isAfter(startOf(all.getFirst())))
                                .orElse(null));
    }

    private static boolean runsAgain(Attempt attempt) {
        return attempt.role() == Attempt.Role.REQUEUED || RUN_AGAIN.contains(attempt.state());
    }

    private static Instant startOf(Attempt attempt) {
        return Objects.requireNonNull(attempt.times().start());
    }

    private static @Nullable Instant endOf(Attempt attempt) {
        return attempt.state().ended() && attempt.times().end() instanceof Instant end ? end.plus(SLACK) : null;
    }

    private static Attempt attempt(Job job) {
        JobDetails.Use use = job.details().use();
        return new Attempt(
                job.id(),
                job.name(),
                job.state(),
                Attempt.Role.JOB,
                job.credentials(),
                job.resources(),
                null,
                job.times(),
                new Attempt.Outcome(use.cpuSeconds(), use.peakMemoryBytes(), null, null),
                job.hosts());
    }
}
