package org.batchdeck.simulator;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Which of the nodes that have room a job gets. Where it sees no difference, the lightest go first, and of these the first. */
enum Allocation {
    FIRST,
    LAST,
    /** Those with the most cores that no job keeps busy. */
    CPU_LOAD,
    /** The smallest, which leaves the large ones to the jobs that need them. */
    LEAST_RESOURCES,
    /** Those that lie closest together, in the shortest unbroken row that is long enough. */
    CONTIGUOUS,
    /** Those whose speeds differ least. */
    BALANCED,
    FASTEST,
    MOST_FREE,
    LEAST_FREE;

    /** Puts the nodes, of which there are at least as many as are wanted, in the order in which they are taken. */
    void arrange(List<Integer> found, int wanted, Nodes nodes) {
        Machine machine = nodes.machine;
        switch (this) {
            case FIRST -> {}
            case LAST -> Collections.reverse(found);
            case CPU_LOAD -> found.sort(Comparator.comparingLong(node -> -nodes.idleMillicores(node)));
            case LEAST_RESOURCES ->
                found.sort(Comparator.comparing(
                        machine.nodes()::get,
                        Comparator.comparingInt(Amounts::gpus)
                                .thenComparingInt(Amounts::cores)
                                .thenComparingLong(Amounts::memoryBytes)));
            case CONTIGUOUS -> {
                Collections.sort(found);
                Collections.rotate(found, -shortestRow(found, wanted));
            }
            case BALANCED -> {
                FASTEST.arrange(found, wanted, nodes);
                Collections.rotate(
                        found, -tightest(found, wanted, node -> machine.speeds().get(node)));
            }
            case FASTEST ->
                found.sort(Comparator.comparingDouble(node -> -machine.speeds().get(node)));
            case MOST_FREE -> found.sort(Comparator.comparingInt(node -> -nodes.freeCores(node)));
            case LEAST_FREE -> found.sort(Comparator.comparingInt(nodes::freeCores));
        }
    }

    private static int shortestRow(List<Integer> sorted, int wanted) {
        int best = -1;
        int shortest = Integer.MAX_VALUE;
        int from = 0;
        for (int to = 1; to <= sorted.size(); to++) {
            if (to == sorted.size() || sorted.get(to) != sorted.get(to - 1) + 1) {
                if (to - from >= wanted && to - from < shortest) {
                    best = from;
                    shortest = to - from;
                }
                from = to;
            }
        }
        return best >= 0 ? best : tightest(sorted, wanted, node -> node);
    }

    private static int tightest(List<Integer> sorted, int wanted, IntToDoubleFunction measure) {
        int best = 0;
        double least = Double.MAX_VALUE;
        for (int at = 0; at + wanted <= sorted.size(); at++) {
            double spread = Math.abs(
                    measure.applyAsDouble(sorted.get(at + wanted - 1)) - measure.applyAsDouble(sorted.get(at)));
            if (spread < least) {
                best = at;
                least = spread;
            }
        }
        return best;
    }
}
