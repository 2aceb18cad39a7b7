package org.batchdeck.simulator;

import java.util.Arrays;
import java.util.List;

/** Jobs in the order of a key, then of their ids, so that the order never depends on how they came in. */
final class SortedJobs {
    private static final int LEAST_CAPACITY = 16;

    private long[] keys = new long[LEAST_CAPACITY];
    private SimulatedJob[] jobs = new SimulatedJob[LEAST_CAPACITY];
    /** The entries are in [from, to): most leave at the front, which then moves nothing. */
    private int from;

    private int to;

    int size() {
        return to - from;
    }

    SimulatedJob get(int index) {
        return jobs[from + index];
    }

    /** {@link Simulation#NEVER} past the last job. */
    long key(int index) {
        return index < size() ? keys[from + index] : Simulation.NEVER;
    }

    void add(long key, SimulatedJob job) {
        if (to == jobs.length) {
            int size = size();
            int capacity = LEAST_CAPACITY + 2 * size;
            keys = Arrays.copyOfRange(keys, from, from + capacity);
            jobs = Arrays.copyOfRange(jobs, from, from + capacity);
            from = 0;
            to = size;
        }
        int at = place(key, job);
        move(at, at + 1, to++ - at);
        keys[at] = key;
        jobs[at] = job;
    }

    /** @param key the one that the job was added with */
    void remove(long key, SimulatedJob job) {
        int at = jobs[from] == job ? from : place(key, job);
        if (at - from < to - at) {
            move(from, from + 1, at - from);
            from++;
        } else {
            move(at + 1, at, --to - at);
        }
    }

    List<SimulatedJob> list() {
        return size() == 0 ? List.of() : Arrays.asList(Arrays.copyOfRange(jobs, from, to));
    }

    int countBefore(long key, SimulatedJob job) {
        return place(key, job) - from;
    }

    /** Renews the ranks, which are its keys, and says whether the order has changed. */
    boolean rerank(Priority priority, long now) {
        boolean sorted = true;
        for (int at = from; at < to; at++) {
            jobs[at].rank = priority.rank(jobs[at], now);
            sorted &= at == from || byRank(jobs[at - 1], jobs[at]) < 0;
        }
        if (!sorted) {
            Arrays.sort(jobs, from, to, SortedJobs::byRank);
        }
        for (int at = from; at < to; at++) {
            keys[at] = jobs[at].rank;
        }
        return !sorted;
    }

    private static int byRank(SimulatedJob one, SimulatedJob other) {
        return one.rank != other.rank ? Long.compare(one.rank, other.rank) : Long.compare(one.id, other.id);
    }

    private void move(int source, int target, int count) {
        if (count > 0) {
            System.arraycopy(keys, source, keys, target, count);
            System.arraycopy(jobs, source, jobs, target, count);
        }
    }

    private int place(long key, SimulatedJob job) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys[middle] < key || (keys[middle] == key && jobs[middle].id < job.id)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
