package org.batchdeck.simulator;

import java.util.Optional;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Fields;
import org.batchdeck.connector.log.Numbers;

/**
 * A line of the Standard Workload Format. Times are seconds, and -1 is unknown.
 *
 * @param submit since the log's start
 * @param cpuSeconds for each processor, as are the two amounts of memory
 * @param status 0 failed, 1 completed, 5 cancelled; 2 to 4 mark a part of a job that also has a line as a whole
 */
public record SwfJob(
        long number,
        long submit,
        long waited,
        long run,
        int processors,
        double cpuSeconds,
        double usedKib,
        int requestedProcessors,
        long limit,
        double requestedKib,
        int status,
        long user,
        long group,
        long executable,
        long queue,
        long partition) {
    private static final int FIELDS = 18;

    public static boolean isComment(String line) {
        return line.startsWith(";");
    }

    /** @throws BadValue when the line is no job */
    public static SwfJob parse(String line) {
        Fields fields = Fields.spaced(line);
        if (fields == null || fields.size() != FIELDS) {
            throw BadValue.not("a job's " + FIELDS + " numbers", line);
        }
        return new SwfJob(
                Numbers.count("the job's number", fields.whole(0, "the job's number")),
                seconds(fields, 1, "the submit time"),
                seconds(fields, 2, "the wait"),
                seconds(fields, 3, "the run time"),
                count(fields, 4, "the number of processors"),
                fields.decimal(5, "the CPU time"),
                fields.decimal(6, "the used memory"),
                count(fields, 7, "the requested number of processors"),
                seconds(fields, 8, "the requested time"),
                fields.decimal(9, "the requested memory"),
                count(fields, 10, "the status"),
                fields.whole(11, "the user"),
                fields.whole(12, "the group"),
                fields.whole(13, "the executable"),
                fields.whole(14, "the queue"),
                fields.whole(15, "the partition"));
    }

    public boolean isPart() {
        return status >= 2 && status <= 4;
    }

    /** To replay it on nodes of this size; empty if it has no size or never ran. With no limit it gets an exact one. */
    public Optional<Trace.Arrival> arrival(int coresPerNode) {
        int cores = requestedProcessors > 0 ? requestedProcessors : processors;
        if (isPart() || cores < 1 || run < 0 || submit < 0) {
            return Optional.empty();
        }
        int nodes = Math.ceilDiv(cores, coresPerNode);
        Amounts perNode = new Amounts(Math.ceilDiv(cores, nodes), 0, 0);
        return Optional.of(new Trace.Arrival(
                submit, new JobSpec(0, nodes, perNode, limit > 0 ? limit : Math.max(1, run), run, 0)));
    }

    private static int count(Fields fields, int index, String name) {
        long number = fields.whole(index, name);
        return number == -1 ? -1 : Numbers.count(name, number);
    }

    /** Some logs keep fractions of a second. */
    private static long seconds(Fields fields, int index, String name) {
        double seconds = fields.decimal(index, name);
        return seconds == -1 ? -1 : Numbers.count(name, (long) Math.floor(seconds));
    }
}
