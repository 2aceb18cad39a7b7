package org.batchdeck.simulator.internal.swf;

import java.io.IOException;
import java.io.Reader;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.LineRecords;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.simulator.SwfJob;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The Standard Workload Format, of the Parallel Workloads Archive. */
@Component(service = LogFormat.class)
public final class SwfFormat implements LogFormat {
    private static final Pattern ORIGIN = Pattern.compile("(?i);\\s*UnixStartTime\\s*:\\s*(.*)");

    private static final Pattern SIZE = Pattern.compile("(?i);\\s*Max(Nodes|Procs)\\s*:\\s*([1-9]\\d{0,7})(?!\\d).*");

    @Override
    public String id() {
        return "swf";
    }

    @Override
    public boolean recognizes(String head, Options options) {
        return LineRecords.any(head, line -> ORIGIN.matcher(line).matches() || isJob(line));
    }

    @Override
    public void read(Reader log, Options options, Sink sink) throws IOException {
        LineRecords.read(log, sink, new LineRecords() {
            private Instant origin = Instant.EPOCH;
            private @Nullable Integer nodes;
            private @Nullable Integer cores;

            @Override
            public void accept(Lines.Line line) {
                if (!SwfJob.isComment(line.text())) {
                    take(SwfJob.parse(line.text()), origin, sink);
                    return;
                }
                Matcher header = ORIGIN.matcher(line.text());
                if (header.matches()) {
                    origin = origin(header.group(1));
                }
                Matcher size = SIZE.matcher(line.text());
                if (size.matches()) {
                    if (size.group(1).equalsIgnoreCase("Nodes")) {
                        nodes = Integer.valueOf(size.group(2));
                    } else {
                        cores = Integer.valueOf(size.group(2));
                    }
                    sink.machine(new Resources(cores, nodes, null, null));
                }
            }
        });
    }

    private static Instant origin(String seconds) {
        try {
            Instant time = Numbers.time("UnixStartTime", Numbers.whole("UnixStartTime", seconds, 0, seconds.length()));
            return Objects.requireNonNullElse(time, Instant.EPOCH);
        } catch (BadValue e) {
            throw Fault.badInput(e.clause() + ", and every job's times count from it.");
        }
    }

    private static void take(SwfJob job, Instant origin, Sink sink) {
        if (job.isPart()) {
            sink.skipped(Skip.STEP);
            return;
        }
        if (origin.equals(Instant.EPOCH)) {
            sink.note("The log has no UnixStartTime, so its times count from the start of 1970.");
        }
        JobState state = switch (job.status()) {
            case 0 -> JobState.FAILED;
            case 5 -> JobState.CANCELLED;
            case -1, 1 -> JobState.COMPLETED;
            default -> throw new BadValue("the status " + job.status() + " is none of -1 to 5");
        };
        if (job.status() == -1) {
            sink.note("Jobs whose status is unknown count as completed.");
        }
        int cores = job.processors();
        sink.attempt(new Attempt(
                Long.toString(job.number()),
                label(job.executable()),
                state,
                Attempt.Role.JOB,
                new Credentials(
                        label(job.user()),
                        label(job.group()),
                        null,
                        label(job.queue() >= 0 ? job.queue() : job.partition()),
                        null),
                new Resources(cores < 0 ? null : cores, null, null, bytes(job.requestedKib(), cores)),
                job.requestedProcessors() < 0 ? null : job.requestedProcessors(),
                times(job, origin, state),
                new Attempt.Outcome(
                        job.cpuSeconds() > 0 && cores > 0 ? job.cpuSeconds() * cores : null,
                        bytes(job.usedKib(), cores),
                        null,
                        null),
                null));
    }

    /** Where waits were not recorded, the log's submit time is really the start. */
    private static JobTimes times(SwfJob job, Instant origin, JobState state) {
        Long limit = job.limit() > 0 ? job.limit() : null;
        Instant logged = job.submit() < 0 ? null : origin.plusSeconds(job.submit());
        Instant waitedUntil = logged == null ? null : logged.plusSeconds(Math.max(0, job.waited()));
        if (state == JobState.CANCELLED && (job.run() < 0 || (job.run() == 0 && job.processors() < 1))) {
            return new JobTimes(logged, null, null, waitedUntil, 0L, limit);
        }
        return new JobTimes(
                job.waited() < 0 ? null : logged,
                null,
                waitedUntil,
                waitedUntil == null || job.run() < 0 ? null : waitedUntil.plusSeconds(job.run()),
                job.run() < 0 ? null : job.run(),
                limit);
    }

    private static @Nullable Long bytes(double kibEach, int cores) {
        return kibEach > 0 && cores > 0 ? Math.round(kibEach * 1024 * cores) : null;
    }

    private static @Nullable String label(long number) {
        return number < 0 ? null : Long.toString(number);
    }

    private static boolean isJob(String line) {
        try {
            SwfJob.parse(line);
            return true;
        } catch (BadValue e) {
            return false;
        }
    }
}
