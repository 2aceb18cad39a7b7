package org.batchdeck.connector.limit;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** What some jobs amount to, in each measure that a limit can have. */
public final class Holdings {
    private Holdings() {}

    /** Whether present jobs can say how much of this is taken. */
    public static boolean tell(Limit.Measure measure) {
        return measure != Limit.Measure.WALL_TIME
                && measure != Limit.Measure.CORE_SECONDS
                && measure != Limit.Measure.OTHER;
    }

    /** Together. Null where jobs do not tell. A suspended job still counts against its limits. */
    public static @Nullable Long of(Limit.Measure measure, List<Job> jobs) {
        List<Job> started =
                jobs.stream().filter(job -> job.state() != JobState.PENDING).toList();
        return switch (measure) {
            case SUBMITTED_JOBS -> Long.valueOf(jobs.size());
            case JOBS -> Long.valueOf(started.size());
            case CORES -> Totals.sum(started, job -> job.resources().cores());
            case GPUS -> Totals.sum(started, job -> job.resources().gpus());
            case MEMORY -> Totals.sum(started, job -> job.resources().memoryBytes());
            case NODES -> nodes(started);
            case OUTSTANDING_CORE_SECONDS -> Totals.sum(started, Holdings::outstanding);
            case WALL_TIME, CORE_SECONDS, OTHER -> null;
        };
    }

    /** Of the largest job that has started; null if there is none. */
    public static @Nullable Long largest(Limit.Measure measure, List<Job> jobs) {
        return jobs.stream()
                .filter(job -> job.state() != JobState.PENDING)
                .map(job -> measure == Limit.Measure.WALL_TIME ? job.times().limitSeconds() : of(measure, List.of(job)))
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    public static List<String> hostsOf(Job job) {
        return job.hosts() == null ? List.of() : HostList.expand(job.hosts());
    }

    /** A node that jobs share counts once. */
    private static @Nullable Long nodes(List<Job> started) {
        return started.stream().anyMatch(job -> job.hosts() == null)
                ? Totals.sum(started, job -> job.resources().nodes())
                : Long.valueOf(started.stream()
                        .flatMap(job -> hostsOf(job).stream())
                        .distinct()
                        .count());
    }

    private static @Nullable Long outstanding(Job job) {
        Long limit = job.times().limitSeconds();
        Long run = job.times().runSeconds();
        Integer cores = job.resources().cores();
        return limit == null || run == null || cores == null ? null : Math.max(0, limit - run) * cores;
    }
}
