package org.batchdeck.connector.store.internal.query;

import java.util.Comparator;
import java.util.List;

/** Counts, for jobs of one queue, how many that were submitted later started while each was eligible. */
final class Overtaking {

    /** @param row where its count is wanted; negative if it only overtakes others */
    record Start(long submit, long eligible, long start, int row) {}

    private Overtaking() {}

    /**
     * Goes from the last submission to the first, adding each start to a Fenwick tree once the jobs of its second have
     * been counted. That takes n log n.
     */
    static void count(List<Start> jobs, int[] counts) {
        long[] starts = jobs.stream().mapToLong(Start::start).sorted().toArray();
        int[] tree = new int[starts.length + 1];
        List<Start> latestFirst = jobs.stream()
                .sorted(Comparator.comparingLong(Start::submit).reversed())
                .toList();
        int added = 0;
        for (Start job : latestFirst) {
            for (; latestFirst.get(added).submit() > job.submit(); added++) {
                for (int at = rank(starts, latestFirst.get(added).start()) + 1; at < tree.length; at += at & -at) {
                    tree[at]++;
                }
            }
            if (job.row() >= 0) {
                counts[job.row()] =
                        Math.max(0, sum(tree, rank(starts, job.start())) - sum(tree, rank(starts, job.eligible())));
            }
        }
    }

    /** How many of the ascending starts lie before a moment. */
    private static int rank(long[] starts, long moment) {
        int low = 0;
        int high = starts.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (starts[middle] < moment) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static int sum(int[] tree, int count) {
        int sum = 0;
        for (int at = count; at > 0; at -= at & -at) {
            sum += tree[at];
        }
        return sum;
    }
}
