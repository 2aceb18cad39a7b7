package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Workload} of attempts, and counts those that cannot be replayed. */
public final class Gathering implements Consumer<Attempt> {
    /** More would not fit in memory beside the runs. */
    public static final int MOST_JOBS = 3_000_000;

    private final long from;
    private final long to;
    private final long warmFrom;
    private final List<RecordedJob> jobs = new ArrayList<>();
    private final Set<Identity> seen = new HashSet<>();
    private final Map<Credentials, Credentials> shared = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Long> leftOut = new TreeMap<>();

    private record Identity(String id, long submit, long start) {}

    /** @param warmUp attempts that ended up to so many seconds before the period are kept as well */
    public Gathering(Period period, long warmUp) {
        from = period.from() == null ? Long.MIN_VALUE : period.from().getEpochSecond();
        to = period.to() == null ? Simulation.NEVER : period.to().getEpochSecond();
        warmFrom = period.from() == null ? from : from - warmUp;
    }

    @Override
    public void accept(Attempt attempt) {
        JobTimes times = attempt.times();
        Instant first = times.submit() != null ? times.submit() : times.start() != null ? times.start() : times.end();
        if (first != null && first.getEpochSecond() >= to) {
            return;
        }
        Instant start = times.start();
        Long run = times.runSeconds() != null || start == null || times.end() == null
                ? times.runSeconds()
                : Long.valueOf(times.end().getEpochSecond() - start.getEpochSecond());
        int cores = coresOf(attempt);
        if (start != null && run != null && run >= 0 && cores > 0) {
            keep(job(attempt, start.getEpochSecond(), run, cores));
        } else if (first == null || first.getEpochSecond() >= from) {
            leftOut.merge(
                    start == null ? "with no start" : cores > 0 ? "with no run time" : "with no number of cores",
                    1L,
                    Long::sum);
        }
    }

    /** Counts records that never came as attempts. */
    public void leaveOut(String which, long count) {
        if (count > 0) {
            leftOut.merge(which, count, Long::sum);
        }
    }

    /** @throws Fault when the period has no job to replay */
    public Workload workload(@Nullable Resources machine, long rejected, List<Notice> notices) {
        jobs.sort(Comparator.comparingLong(RecordedJob::submit));
        long left = leftOut.values().stream().mapToLong(Long::longValue).sum();
        String why = leftOut.entrySet().stream()
                .map(it -> String.format(Locale.ROOT, "%,d %s", it.getValue(), it.getKey()))
                .collect(Collectors.joining(", "));
        if (jobs.isEmpty() || jobs.getLast().submit() < from) {
            throw Fault.badInput("There is no job to replay"
                    + (from == Long.MIN_VALUE && to == Simulation.NEVER ? "" : " in that period")
                    + (left == 0 ? "." : ", only records that cannot be: " + why + "."));
        }
        List<Notice> all = new ArrayList<>(notices);
        if (left > 0) {
            all.add(partial(Words.count(left, "record") + " cannot be replayed: " + why + "."));
        }
        long unlimited = jobs.stream()
                .filter(job -> job.limit() == 0 && job.submit() >= from)
                .count();
        if (unlimited > 0) {
            all.add(partial("For " + Words.count(unlimited, "job")
                    + " with no time limit, the scheduler is told the real run time."));
        }
        long untimed = jobs.stream()
                .filter(job -> !job.timed() && job.submit() >= from)
                .count();
        if (untimed > 0) {
            all.add(partial("For " + Words.count(untimed, "job") + " with no submit time, the real start stands in."));
        }
        held().ifPresent(all::add);
        return new Workload(
                List.copyOf(jobs),
                from == Long.MIN_VALUE ? jobs.getFirst().submit() : from,
                to,
                new Workload.Account(machine, left, rejected, List.copyOf(all)));
    }

    /** Says why an edit moves the waits little, where much of them is not the scheduler's doing. */
    private Optional<Notice> held() {
        double held = 0;
        double waited = 0;
        for (RecordedJob job : jobs) {
            if (job.counts() && job.submit() >= from) {
                held += job.eligible() - job.submit();
                waited += job.start() - job.submit();
            }
        }
        return held > waited / 3
                ? Optional.of(
                        partial(
                                "Holds and dependencies are " + Math.round(100 * held / waited)
                                        + "% of the real wait, and last as long in every replay; a policy moves only the eligible wait."))
                : Optional.empty();
    }

    static Notice partial(String sentence) {
        return new Notice(Notice.Kind.PARTIAL, sentence);
    }

    static Fault tooMany() {
        return Fault.badInput("A replay takes at most " + Words.count(MOST_JOBS, "job") + "; choose a shorter period.");
    }

    private void keep(RecordedJob job) {
        if (job.end() >= warmFrom && seen.add(new Identity(job.id(), job.submit(), job.start()))) {
            if (jobs.size() == MOST_JOBS) {
                throw tooMany();
            }
            jobs.add(job);
        }
    }

    /** What it held, where the record knows of nodes and so of whole ones; else what it asked for. */
    private static int coresOf(Attempt attempt) {
        int held = Objects.requireNonNullElse(attempt.allocated().cores(), 0);
        int asked = Objects.requireNonNullElse(attempt.requestedCores(), 0);
        return asked > 0 && (held < 1 || attempt.allocated().nodes() == null) ? asked : held;
    }

    private RecordedJob job(Attempt attempt, long start, long run, int cores) {
        JobTimes times = attempt.times();
        long submit =
                times.submit() == null ? start : Math.min(start, times.submit().getEpochSecond());
        Resources held = attempt.allocated();
        Double cpu = attempt.outcome().cpuSeconds();
        Long peak = attempt.outcome().peakMemoryBytes();
        Long memory = held.memoryBytes();
        return new RecordedJob(
                attempt.id(),
                names.computeIfAbsent(Objects.requireNonNullElse(attempt.name(), ""), it -> it),
                shared.computeIfAbsent(attempt.credentials(), it -> it),
                attempt.role() == Attempt.Role.JOB && attempt.state().ended(),
                times.submit() != null,
                submit,
                times.eligible() == null ? submit : Math.clamp(times.eligible().getEpochSecond(), submit, start),
                start,
                times.end() == null ? start + run : Math.max(start, times.end().getEpochSecond()),
                run,
                Math.max(0, Objects.requireNonNullElse(times.limitSeconds(), 0L)),
                new Resources(cores, held.nodes(), held.gpus(), memory),
                cpu == null || run == 0 ? Double.NaN : cpu / cores / run,
                peak == null || memory == null || memory <= 0 ? Double.NaN : (double) peak / memory,
                attempt.hosts(),
                attempt.outcome().backfilled());
    }
}
