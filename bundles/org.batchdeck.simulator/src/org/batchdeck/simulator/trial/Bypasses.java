package org.batchdeck.simulator.trial;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Counts, for each job, the later jobs of its queue that started while it was eligible. */
final class Bypasses {
    private Bypasses() {}

    /** One count for each of the jobs, in no order. */
    static long[] of(List<Served> jobs, List<Served> attempts) {
        Map<String, List<Served>> rivals = byQueue(attempts);
        LongStream.Builder counts = LongStream.builder();
        byQueue(jobs).forEach((queue, own) -> count(own, rivals.getOrDefault(queue, List.of()), counts));
        return counts.build().toArray();
    }

    /** Both come latest first. A Fenwick tree holds the starts of those submitted after the job at hand. */
    private static void count(List<Served> jobs, List<Served> rivals, LongConsumer counts) {
        long[] starts = rivals.stream().mapToLong(Served::start).sorted().toArray();
        int[] tree = new int[starts.length + 1];
        int entered = 0;
        for (Served job : jobs) {
            while (entered < rivals.size() && rivals.get(entered).submit() > job.submit()) {
                for (int at = before(starts, rivals.get(entered++).start()) + 1; at < tree.length; at += at & -at) {
                    tree[at]++;
                }
            }
            counts.accept(sum(tree, before(starts, job.start())) - sum(tree, before(starts, job.eligible())));
        }
    }

    private static long sum(int[] tree, int first) {
        long sum = 0;
        for (int at = first; at > 0; at -= at & -at) {
            sum += tree[at];
        }
        return sum;
    }

    /** How many of the times are earlier. */
    private static int before(long[] sorted, long time) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static Map<String, List<Served>> byQueue(List<Served> some) {
        return some.stream()
                .sorted(Comparator.comparingLong(Served::submit).reversed())
                .collect(Collectors.groupingBy(
                        it -> Objects.requireNonNullElse(it.job().credentials().queue(), "")));
    }
}
