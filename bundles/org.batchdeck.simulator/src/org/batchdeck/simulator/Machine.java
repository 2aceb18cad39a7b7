package org.batchdeck.simulator;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The hardware and its queues. Nodes and queues are known by their place in these lists.
 *
 * @param queues for each queue, the nodes that serve it; queues may share nodes
 */
public record Machine(List<Amounts> nodes, List<List<Integer>> queues) {
    public Machine {
        nodes = List.copyOf(nodes);
        queues = queues.stream().map(List::copyOf).toList();
    }

    /** Equal nodes in one queue. */
    public static Machine uniform(int count, Amounts node) {
        return new Machine(
                Collections.nCopies(count, node),
                List.of(IntStream.range(0, count).boxed().toList()));
    }

    /** Whether the job could start if the machine were empty. */
    public boolean canRun(JobSpec job) {
        return canRun(job, new BitSet());
    }

    /** The same, without some nodes. */
    public boolean canRun(JobSpec job, BitSet barred) {
        int missing = job.nodes();
        for (int node : queues.get(job.queue())) {
            if (!barred.get(node) && nodes.get(node).covers(job.perNode()) && --missing == 0) {
                return true;
            }
        }
        return false;
    }

    public BitSet nodesOf(int queue) {
        BitSet set = new BitSet();
        queues.get(queue).forEach(set::set);
        return set;
    }

    /** The queue's nodes, and those of every queue that competes with it, directly or through others. */
    BitSet poolOf(int queue) {
        BitSet pool = nodesOf(queue);
        int before;
        do {
            before = pool.cardinality();
            for (int other = 0; other < queues.size(); other++) {
                BitSet served = nodesOf(other);
                if (served.intersects(pool)) {
                    pool.or(served);
                }
            }
        } while (pool.cardinality() > before);
        return pool;
    }
}
