package org.batchdeck.connector.lsf.internal.accounting;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.Hosts;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;

/** Makes attempts of a JOB_FINISH record. */
final class JobFinish {
    private static final int EXITED = 32;
    private static final int DONE = 64;

    private JobFinish() {}

    /** One attempt, or one for each waiting task of an array that was removed at once. */
    static void read(Lines.Line line, LogFormat.Sink sink) {
        Cursor fields = new Cursor(line.text()).skip(1, "the event's type");
        String version = Objects.requireNonNullElse(fields.text("the version"), "");
        Instant end = fields.time("the event's time");
        int number = fields.count("jobId");
        int requested = fields.skip(2, "options").count("numProcessors");
        Instant submit = fields.time("submitTime");
        Instant start = fields.skip(2, "termTime").time("startTime");
        String user = fields.text("userName");
        String queue = fields.text("queue");
        fields.skip(9, "jobFile").skipList(1, "askedHosts");
        Set<String> hosts = new LinkedHashSet<>();
        int slots = Math.max(requested, slots(fields, hosts));
        int status = fields.count("jStatus");
        String name = fields.skip(1, "hostFactor").text("jobName");
        double cpuSeconds =
                Math.max(0, fields.skip(1, "command").decimal("ru_utime")) + Math.max(0, fields.decimal("ru_stime"));
        String project = fields.skip(18, "mailUser").text("projectName");
        long exit = fields.whole("exitStatus");
        long index = fields.skip(3, "timeEvent").whole("idx");
        long peakKib = fields.whole("maxRMem");
        Additions more =
                new Additions(fields, (int) Numbers.digits(version, 0, Numbers.endOfDigits(version, 0)), !line.ended());
        if ((status & (EXITED | DONE)) == 0) {
            sink.skipped(LogFormat.Skip.NOT_ENDED);
            return;
        }
        JobState state = (status & DONE) != 0 ? JobState.COMPLETED : more.state(start != null);
        boolean placed = start != null && !hosts.isEmpty();
        JobTimes times = new JobTimes(
                submit, more.eligible(submit), start, end, Numbers.runSeconds(start, end), more.limitSeconds());
        Resources held = new Resources(
                slots, placed ? hosts.size() : null, placed ? more.gpus(slots, hosts.size()) : null, null);
        for (String task :
                start == null && !more.tasks().isEmpty() ? more.tasks() : List.of(index > 0 ? "[" + index + "]" : "")) {
            sink.attempt(new Attempt(
                    number + task,
                    name,
                    state,
                    state == JobState.REQUEUED ? Attempt.Role.REQUEUED : Attempt.Role.JOB,
                    new Credentials(user, null, project, queue, more.serviceClass()),
                    held,
                    requested,
                    times,
                    new Attempt.Outcome(
                            cpuSeconds > 0 ? cpuSeconds : null,
                            peakKib > 0 ? peakKib << 10 : null,
                            exitCode(exit),
                            null),
                    placed ? Hosts.list(hosts) : null,
                    more.application(),
                    null));
        }
    }

    /** A host stands once for each slot, or once as {@code 16*host}. */
    private static int slots(Cursor fields, Set<String> hosts) {
        long slots = 0;
        for (int left = fields.count("numExHosts"); left > 0; left--) {
            String host = Objects.requireNonNullElse(fields.text("execHosts"), "");
            int star = host.indexOf('*');
            slots += star < 0 ? 1 : Numbers.count("execHosts", Numbers.whole("execHosts", host, 0, star));
            hosts.add(host.substring(star + 1));
        }
        return Numbers.count("execHosts", slots);
    }

    /** From the status that wait(2) gives, to the number that a shell and bjobs show. */
    private static String exitCode(long status) {
        long signal = status & 0x7f;
        return Long.toString(signal == 0 ? (status >> 8) & 0xff : 128 + signal);
    }
}
