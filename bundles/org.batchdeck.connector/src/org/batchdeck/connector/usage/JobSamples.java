package org.batchdeck.connector.usage;

import java.util.List;
import org.batchdeck.connector.dataset.Period;

/** Keeps jobs' samples, by the rules of the {@link Store}. To show them, use {@link JobMetrics}. */
public interface JobSamples {
    /** Commits them, whatever their times. Of two for the same attempt, node, origin and time, readers use one. */
    void add(String cluster, List<JobSample> samples);

    /** Merges some small files. It takes a few seconds at most, and is to be called after each {@link #add}. */
    void tidy(String cluster);

    /**
     * In no order.
     *
     * @param nodes whether to give those of single nodes too
     */
    List<JobSample> read(String cluster, String job, Period period, boolean nodes);
}
