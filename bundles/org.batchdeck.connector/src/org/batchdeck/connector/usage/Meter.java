package org.batchdeck.connector.usage;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.model.Job;
import org.jspecify.annotations.Nullable;

/** A scheduler's raw figures of its running jobs. It may be read while another thread reads the {@link Session}. */
public interface Meter {
    /** Becomes the {@link JobSample.Origin#source}. */
    String name();

    /** How many jobs one call may ask about. */
    int jobsPerCall();

    /** How often the scheduler renews its figures; zero if it measures when it is asked. */
    Duration refresh();

    /** What a reader must know of a gauge, as {@link JobSample.Origin#label}. */
    default String label(JobGauge gauge) {
        return "";
    }

    /** Why a running job cannot be read from here, as a sentence. It is asked of every job, so it must be quick. */
    default Optional<String> whyNot(Job job) {
        return Optional.empty();
    }

    /**
     * Makes one call.
     *
     * @return by the job's id, all of its steps. A job that was answered for only in part is left out.
     * @throws Fault when there is no answer
     */
    Map<String, List<Step>> read(List<Job> jobs);

    /**
     * A part of a job that has counters of its own.
     *
     * @param node null when it spans several
     * @param tasks how many processes or tasks its figures add up; totals of different numbers are not compared
     * @param values for a gauge that {@link JobGauge#isRate}, the total since the step began. {@link JobGauge#GPU_USE} is
     *     its share of all the job's GPUs.
     */
    record Step(String id, @Nullable String node, int tasks, Map<JobGauge, Double> values) {}
}
