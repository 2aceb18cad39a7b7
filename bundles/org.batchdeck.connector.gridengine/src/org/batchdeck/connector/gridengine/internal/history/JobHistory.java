package org.batchdeck.connector.gridengine.internal.history;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Session.Collected;
import org.batchdeck.connector.gridengine.internal.live.Commands;
import org.batchdeck.connector.gridengine.internal.live.Config;
import org.batchdeck.connector.gridengine.internal.live.Demands;
import org.batchdeck.connector.gridengine.internal.live.Jobs;
import org.batchdeck.connector.gridengine.internal.live.Reporting;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.jspecify.annotations.Nullable;

/** Grid Engine's past: ended attempts from its accounting files, and open ones from qstat. */
public final class JobHistory {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Commands commands;
    private final InstantSource clock;
    private final Archive archive = new Archive(Archive.SLICE_BLOCKS);

    /** Jobs that had finished by the last collection, and whose records have had their time. */
    private Set<String> settled = Set.of();

    public JobHistory(Commands commands, InstantSource clock) {
        this.commands = commands;
        this.clock = clock;
    }

    public synchronized Collected since(@Nullable Instant since, Supplier<Config> settings, Consumer<Attempt> sink) {
        commands.ping();
        Reporting reporting = Reporting.read(commands);
        if (!reporting.accounting()) {
            throw Fault.failed("Grid Engine keeps no history of jobs here; set accounting=true in reporting_params.");
        }
        Config config = settings.get();
        Demands demands = new Demands(config.complexes());
        Cell cell = Cell.find(commands.transport());

        // The running ones first: a job that ends meanwhile is then in both, and not in neither.
        Map<String, Job> running = new LinkedHashMap<>();
        Jobs.started(commands, config, clock.instant()).forEach(job -> running.put(job.id(), job));
        Set<String> finished = since == null ? Set.of() : Jobs.finished(commands);
        Set<String> unrecorded = new HashSet<>(finished);
        unrecorded.removeAll(settled);
        Cell.Contents contents = cell.list();
        Instant until = Collections.min(List.of(contents.now(), clock.instant().truncatedTo(ChronoUnit.SECONDS)));
        Consumer<Attempt> noting = attempt -> {
            if (attempt.state() != JobState.REQUEUED && attempt.state() != JobState.NODE_FAIL) {
                unrecorded.remove(attempt.id());
            }
            running.computeIfPresent(attempt.id(), (id, job) -> isRecordOf(job, attempt) ? null : job);
            sink.accept(attempt);
        };
        Instant from = since == null ? archive.sliceStart(until, contents) : Collections.min(List.of(since, until));
        archive.since(from, contents, demands, noting);

        // A job leaves qstat's list before the qmaster writes its record, and must not drop out of the totals
        // meanwhile.
        if (!unrecorded.isEmpty() || (since != null && !reporting.listsFinished())) {
            archive.since(contents.now(), flushed(cell, contents, reporting.flush()), demands, noting);
        }
        requireUnrotated(cell, contents);
        settled = finished;
        running.values().forEach(job -> open(job, until).ifPresent(sink));
        return new Collected(from, until, null, false);
    }

    /** What this program has had to skip so far, as sentences. */
    public List<String> damage() {
        return archive.damage().sentences();
    }

    public synchronized Collected before(Instant until, Config config, Consumer<Attempt> sink) {
        Cell cell = Cell.find(commands.transport());
        Cell.Contents contents = cell.list();
        Collected covered = archive.before(until, contents, new Demands(config.complexes()), sink);
        requireUnrotated(cell, contents);
        return covered;
    }

    /** The files once the qmaster has written what it held when they were listed. */
    private static Cell.Contents flushed(Cell cell, Cell.Contents listed, Duration interval) {
        Cell.Contents latest = cell.list();
        while (latest.files().equals(listed.files())
                && !latest.now().isAfter(listed.now().plus(interval).plusSeconds(1))) {
            if (latest.now().isAfter(listed.now().plus(LONGEST_WAIT))) {
                throw Fault.failed("Grid Engine's accounting file is behind; set accounting_flush_time in"
                        + " reporting_params to a minute or less.");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
            latest = cell.list();
        }
        return latest;
    }

    private static void requireUnrotated(Cell cell, Cell.Contents listed) {
        if (!cell.list().continues(listed)) {
            throw Fault.failed(
                    "The accounting file was rotated while it was read; the next collection makes up for it.");
        }
    }

    /** The two starts may differ a little: qstat has the qmaster's, and the record the execution host's. */
    private static boolean isRecordOf(Job job, Attempt attempt) {
        Instant listed = job.times().start();
        Instant start = attempt.times().start();
        Instant end = attempt.times().end();
        return listed != null && start != null && end != null && (end.isAfter(listed) || !start.isBefore(listed));
    }

    private static Optional<Attempt> open(Job job, Instant until) {
        JobTimes times = job.times();
        return Optional.ofNullable(times.start())
                .filter(start -> !start.isAfter(until))
                .map(start -> new Attempt(
                        job.id(),
                        job.name(),
                        job.state(),
                        Attempt.Role.JOB,
                        job.credentials(),
                        job.resources(),
                        null,
                        new JobTimes(
                                times.submit(),
                                null,
                                start,
                                null,
                                Duration.between(start, until).toSeconds(),
                                times.limitSeconds()),
                        Attempt.Outcome.UNKNOWN,
                        job.hosts()));
    }
}
