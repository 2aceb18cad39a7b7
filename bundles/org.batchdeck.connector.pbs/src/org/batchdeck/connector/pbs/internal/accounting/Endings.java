package org.batchdeck.connector.pbs.internal.accounting;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.SequencedMap;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.LineRecords;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.jspecify.annotations.Nullable;

/** Makes attempts of E (ended) and R (rerun) records. Earlier S (started) and D (deleted) records fill their gaps. */
final class Endings implements LineRecords {
    private static final int MOST_REMEMBERED = 100_000;
    private static final int QUARTER_HOUR = 900;
    private static final int FIRST_SIGNAL = 129;

    private final LogFormat.Sink sink;
    private final @Nullable ZoneId zone;
    private final SequencedMap<String, Entry> started = new LinkedHashMap<>();
    private final SequencedMap<String, Entry> deleted = new LinkedHashMap<>();

    Endings(LogFormat.Sink sink, @Nullable ZoneId zone) {
        this.sink = sink;
        this.zone = zone;
    }

    @Override
    public void accept(Lines.Line line) {
        Entry entry = Entry.parse(line.text());
        switch (entry.type()) {
            case 'S' -> remember(started, entry);
            case 'D' -> remember(deleted, entry);
            case 'E', 'R' -> end(entry, line.ended());
            default -> {
                // Queueing, reservations, licences and the like say nothing of usage.
            }
        }
    }

    private void end(Entry entry, boolean ended) {
        Entry start = started.remove(entry.id());
        Attributes record = entry.attributes();
        if (!ended && !isWhole(entry, record)) {
            throw new BadValue("its last values are missing, or may be");
        }
        if (entry.id().endsWith("[]")) {
            // An array as a whole, whose tasks have records of their own.
            sink.skipped(LogFormat.Skip.STEP);
        } else if (record.has("end")) {
            sink.attempt(attempt(entry, record, record.time("end")));
        } else if (entry.type() == 'E') {
            throw new BadValue("it has no end");
        } else if (record.has("start") || start != null) {
            // Torque's R record may be empty, and then only its stamp tells when the attempt ended.
            Attributes known = start == null ? record : start.attributes();
            sink.attempt(attempt(entry, known, stamped(entry, start, known.time("start"))));
        } else {
            sink.note("A job was rerun whose start is not in the same file, so that attempt's usage is missing;"
                    + " to include it, join the days' files with cat and import them as one.");
        }
    }

    /** A start record has both a stamp and seconds since 1970, and so gives the server's offset. */
    private Instant stamped(Entry entry, @Nullable Entry start, @Nullable Instant startTime) {
        if (zone == null && start != null && startTime != null) {
            double offset = start.stamp().toEpochSecond(ZoneOffset.UTC) - startTime.getEpochSecond();
            return entry.stamp()
                    .toInstant(ZoneOffset.UTC)
                    .minusSeconds(Math.round(offset / QUARTER_HOUR) * QUARTER_HOUR);
        }
        if (zone == null) {
            sink.note("The ends of rerun attempts were read as "
                    + ZoneId.systemDefault().getId()
                    + ", this machine's zone; if the server is in another, undo the import and name that one.");
        }
        return entry.stamp()
                .atZone(Objects.requireNonNullElseGet(zone, ZoneId::systemDefault))
                .toInstant();
    }

    /** PBS Pro ends a record with run_count, and Torque with the wall time used, or else the account. */
    private static boolean isWhole(Entry entry, Attributes record) {
        String last = entry.line().substring(entry.line().lastIndexOf(' ') + 1);
        return record.has("run_count")
                || (record.has("resources_used.walltime") && !last.startsWith("account="))
                || (last.startsWith("Exit_status=") && record.has("Exit_status") && !record.has("exec_host"));
    }

    private Attempt attempt(Entry entry, Attributes record, @Nullable Instant end) {
        Instant start = record.time("start");
        Instant created = record.time("ctime");
        JobTimes times = new JobTimes(
                created != null ? created : record.time("qtime"),
                record.time("etime"),
                start,
                end,
                Numbers.runSeconds(start, end),
                record.seconds("Resource_List.walltime"));
        boolean rerun = entry.type() == 'R';
        String project = record.text("project");
        Allocation allocation = new Allocation(record);
        Long cpuSeconds = record.seconds("resources_used.cput");
        return new Attempt(
                entry.id(),
                record.text("jobname"),
                rerun ? JobState.REQUEUED : state(record, times, deleted.remove(entry.id()) != null),
                rerun ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                new Credentials(
                        record.text("user"),
                        record.text("group"),
                        record.has("account") || "_pbs_project_default".equals(project)
                                ? record.text("account")
                                : project,
                        record.text("queue"),
                        record.text("Resource_List.qos")),
                allocation.resources(),
                allocation.requestedCores(),
                times,
                new Attempt.Outcome(
                        cpuSeconds == null ? null : Double.valueOf(cpuSeconds),
                        record.bytes("resources_used.mem"),
                        record.text("Exit_status"),
                        null),
                start == null ? null : allocation.hosts());
    }

    /** A status below 0 is the server's own, and from -10 down PBS Pro and Torque number theirs differently. */
    private static JobState state(Attributes record, JobTimes times, boolean deleted) {
        int status = Math.clamp(Objects.requireNonNullElse(record.whole("Exit_status"), 0L), -999, 999);
        if (status < 0) {
            boolean pro = record.has("exec_vnode") || record.has("run_count");
            return switch (status) {
                case -4 -> JobState.NODE_FAIL;
                case -10 -> pro ? JobState.FAILED : JobState.OUT_OF_MEMORY;
                case -11, -12 -> pro ? JobState.FAILED : JobState.TIMEOUT;
                case -14, -20 -> pro ? JobState.NODE_FAIL : JobState.FAILED;
                case -26, -27 -> JobState.OUT_OF_MEMORY;
                case -28, -29 -> JobState.TIMEOUT;
                default -> JobState.FAILED;
            };
        }
        Long run = times.runSeconds();
        Long limit = times.limitSeconds();
        if (status >= FIRST_SIGNAL && run != null && limit != null && run >= limit) {
            return JobState.TIMEOUT;
        }
        if (deleted || times.start() == null) {
            return JobState.CANCELLED;
        }
        return status == 0 ? JobState.COMPLETED : JobState.FAILED;
    }

    private static void remember(SequencedMap<String, Entry> entries, Entry entry) {
        entries.put(entry.id(), entry);
        if (entries.size() > MOST_REMEMBERED) {
            entries.pollFirstEntry();
        }
    }
}
