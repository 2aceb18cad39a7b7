package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Attempt;
import org.jspecify.annotations.Nullable;

/**
 * One job's use over time.
 *
 * @param attempts in order of their start; each has what was allocated. None for a job that has not started.
 * @param lines by gauge, the whole job's before its nodes'. A gauge with no sample has none.
 * @param cadence null unless the job is running
 */
public record JobSeries(
        String job,
        List<Attempt> attempts,
        List<Line> lines,
        @Nullable Cadence cadence,
        List<Notice> notices) {
    /**
     * A value that stands for the stretch {@code (from, time]}. Where that begins after the point before, there is a gap.
     *
     * @param attempt its place in {@link JobSeries#attempts}
     */
    public record Point(int attempt, Instant from, Instant time, double value) {}

    /**
     * @param node {@link JobSample#WHOLE} for the whole job
     * @param points in order of time
     */
    public record Line(JobGauge gauge, String node, JobSample.Origin origin, List<Point> points) {
        /** Such as "Network a second (the node's)". */
        public String title() {
            String name = gauge.label();
            return origin.label().isEmpty()
                    ? name
                    : (name.endsWith(")") ? name.substring(0, name.length() - 1) + ", " : name + " (") + origin.label()
                            + ")";
        }
    }

    /** Something that happened to the job. */
    public record Mark(Kind kind, Instant time) {
        /** A requeue is the end of any attempt that is not the job's last. */
        public enum Kind {
            START,
            REQUEUE,
            END
        }
    }

    /**
     * How often a running job is sampled.
     *
     * @param actual longer than what is wanted while the budget of calls does not reach; null when nobody samples it
     */
    public record Cadence(Duration wanted, @Nullable Duration actual) {}

    /** That of the whole job. */
    public Optional<Line> line(JobGauge gauge) {
        return lines.stream()
                .filter(line -> line.gauge() == gauge && line.node().equals(JobSample.WHOLE))
                .findFirst();
    }

    /** In order of time. */
    public List<Mark> marks() {
        List<Mark> marks = new ArrayList<>();
        for (int index = 0; index < attempts.size(); index++) {
            Attempt attempt = attempts.get(index);
            Optional.ofNullable(attempt.times().start())
                    .ifPresent(start -> marks.add(new Mark(Mark.Kind.START, start)));
            Instant end = attempt.times().end();
            if (end != null && attempt.state().ended()) {
                boolean again = index < attempts.size() - 1 || attempt.role() == Attempt.Role.REQUEUED;
                marks.add(new Mark(again ? Mark.Kind.REQUEUE : Mark.Kind.END, end));
            }
        }
        return marks;
    }
}
