package org.batchdeck.simulator.trial;

import java.util.List;
import java.util.TreeMap;
import org.batchdeck.connector.dataset.Notice;
import org.batchdeck.connector.model.Resources;
import org.jspecify.annotations.Nullable;

/** The jobs of a period, and those before it that make a warm start. Two are equal only if they are the same object. */
public final class Workload {
    private final List<RecordedJob> jobs;
    private final long from;
    private final long to;
    private final Account account;

    /**
     * What is known besides the jobs.
     *
     * @param machine its size, if the log tells it
     * @param leftOut the period's records that cannot be replayed
     * @param rejected the records that could not be read
     */
    public record Account(@Nullable Resources machine, long leftOut, long rejected, List<Notice> notices) {}

    /** @param jobs in submit order */
    Workload(List<RecordedJob> jobs, long from, long to, Account account) {
        this.jobs = jobs;
        this.from = from;
        this.to = to;
        this.account = account;
    }

    /** In submit order. */
    public List<RecordedJob> jobs() {
        return jobs;
    }

    /** The period's start, in epoch seconds. */
    public long from() {
        return from;
    }

    /** The period's end; {@link Simulation#NEVER} when it lasts until the last job has ended. */
    public long to() {
        return to;
    }

    public Account account() {
        return account;
    }

    /** Whether the figures per job take it in: it is a job, and was submitted in the period. */
    public boolean measures(RecordedJob job) {
        return job.counts() && job.submit() >= from;
    }

    /** What really happened. The waits of jobs with no recorded submit time are left out. */
    public Figures reality(int installedCores) {
        return new Figures(
                jobs.stream().map(RecordedJob::served).toList(),
                job -> measures(job) && job.timed(),
                from,
                to,
                installedCores);
    }

    /** The most cores that were held at once, and no fewer than the largest job's. */
    int peakCores() {
        TreeMap<Long, Integer> changes = new TreeMap<>();
        int peak = 1;
        for (RecordedJob job : jobs) {
            changes.merge(job.start(), job.cores(), Integer::sum);
            changes.merge(job.start() + job.run(), -job.cores(), Integer::sum);
            peak = Math.max(peak, job.cores());
        }
        int held = 0;
        for (int change : changes.values()) {
            held += change;
            peak = Math.max(peak, held);
        }
        return peak;
    }

    /** The most jobs that really waited at once, with those that started as they came. */
    int peakWaiting() {
        long[] starts = jobs.stream().mapToLong(RecordedJob::start).sorted().toArray();
        int started = 0;
        int peak = 0;
        for (int at = 0; at < jobs.size(); at++) {
            while (starts[started] < jobs.get(at).submit()) {
                started++;
            }
            peak = Math.max(peak, at + 1 - started);
        }
        return peak;
    }
}
