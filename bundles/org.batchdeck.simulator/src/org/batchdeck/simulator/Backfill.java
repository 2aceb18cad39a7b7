package org.batchdeck.simulator;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The order in which jobs are tried in the room that the reserved jobs cannot use yet. None of them may delay those. */
enum Backfill {
    NONE,
    /** In priority order: EASY. */
    FIRST_FIT,
    SHORTEST_FIRST,
    /** The largest first. */
    BEST_FIT,
    /** First those that together are the largest. */
    GREEDY;

    /** Greedy combines no more jobs than these, and tells no more sizes of the room apart. */
    private static final int COMBINED = Long.SIZE;

    private static final int SIZES = 1024;

    /** The size of a job. */
    enum Metric {
        CORES,
        SECONDS,
        CORE_SECONDS,
        PE,
        PE_SECONDS;

        double of(JobSpec job, Amounts machine) {
            return switch (this) {
                case CORES -> job.cores();
                case SECONDS -> job.limit();
                case CORE_SECONDS -> (double) job.cores() * job.limit();
                case PE -> job.equivalent(machine);
                case PE_SECONDS -> job.equivalent(machine) * job.limit();
            };
        }
    }

    /**
     * Reorders the candidates, which come in priority order, or takes some out.
     *
     * @param fits whether one could start if no other did
     */
    void arrange(
            List<SimulatedJob> candidates,
            ToDoubleFunction<SimulatedJob> size,
            Predicate<SimulatedJob> fits,
            int vacantCores) {
        switch (this) {
            case NONE -> candidates.clear();
            case FIRST_FIT -> {}
            case SHORTEST_FIRST -> candidates.sort((a, b) -> Long.compare(a.spec.limit(), b.spec.limit()));
            case BEST_FIT -> candidates.sort(Comparator.comparingDouble(size).reversed());
            case GREEDY -> {
                candidates.removeIf(fits.negate());
                Set<SimulatedJob> best = bestCombination(candidates, size, vacantCores);
                candidates.sort(Comparator.comparing(job -> !best.contains(job)));
            }
        }
    }

    /** A knapsack of cores. Of equal combinations, the one of the earlier jobs wins. */
    private static Set<SimulatedJob> bestCombination(
            List<SimulatedJob> jobs, ToDoubleFunction<SimulatedJob> size, int cores) {
        int count = Math.min(COMBINED, jobs.size());
        if (count < 2) {
            return Set.of();
        }
        int unit = Math.ceilDiv(cores, SIZES);
        int room = cores / unit;
        double[] worth = new double[room + 1];
        long[] members = new long[room + 1];
        for (int at = 0; at < count; at++) {
            int weight = Math.ceilDiv(jobs.get(at).cores, unit);
            double value = size.applyAsDouble(jobs.get(at));
            for (int used = room; used >= weight; used--) {
                if (worth[used - weight] + value > worth[used]) {
                    worth[used] = worth[used - weight] + value;
                    members[used] = members[used - weight] | 1L << at;
                }
            }
        }
        return BitSet.valueOf(new long[] {members[room]}).stream()
                .mapToObj(jobs::get)
                .collect(Collectors.toSet());
    }
}
