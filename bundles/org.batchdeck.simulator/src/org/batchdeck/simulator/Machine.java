package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The hardware and its queues. Nodes and queues are known by their place in these lists.
 *
 * @param queues for each queue, the nodes that serve it; queues may share nodes
 * @param weights of the nodes: of those that suit a job, the lightest are taken, and of these the first
 * @param speeds of the nodes: a job's duration is divided by that of its slowest
 * @param partitions of the nodes, numbered from 0: a policy may keep each job within one
 */
public record Machine(
        List<Amounts> nodes,
        List<List<Integer>> queues,
        List<Long> weights,
        List<Double> speeds,
        List<Integer> partitions) {
    public Machine {
        nodes = List.copyOf(nodes);
        queues = queues.stream().map(List::copyOf).toList();
        weights = List.copyOf(weights);
        speeds = List.copyOf(speeds);
        partitions = List.copyOf(partitions);
    }

    /** Of speed 1, in one partition. */
    public Machine(List<Amounts> nodes, List<List<Integer>> queues, List<Long> weights) {
        this(nodes, queues, weights, Collections.nCopies(nodes.size(), 1.0), Collections.nCopies(nodes.size(), 0));
    }

    public Machine(List<Amounts> nodes, List<List<Integer>> queues) {
        this(nodes, queues, Collections.nCopies(nodes.size(), 0L));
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

    /** Of all its nodes. */
    public Amounts total() {
        return nodes.stream().reduce(new Amounts(0, 0, 0), Amounts::plus);
    }

    public BitSet nodesOf(int queue) {
        BitSet set = new BitSet();
        queues.get(queue).forEach(set::set);
        return set;
    }

    BitSet[] nodesOfQueues() {
        return IntStream.range(0, queues.size()).mapToObj(this::nodesOf).toArray(BitSet[]::new);
    }

    public int coresOf(BitSet some) {
        return some.stream().map(node -> nodes.get(node).cores()).sum();
    }

    /** The speed of the slowest of these nodes. */
    double slowest(IntStream some) {
        return some.mapToDouble(speeds::get).min().orElse(1);
    }

    /** These nodes in as few sets as can be, so that going through each set in turn gives the order in which they are taken. */
    BitSet[] tiers(BitSet some) {
        List<BitSet> tiers = new ArrayList<>();
        for (int node :
                some.stream().boxed().sorted(Comparator.comparing(weights::get)).toList()) {
            if (tiers.isEmpty() || node < tiers.getLast().length()) {
                tiers.add(new BitSet());
            }
            tiers.getLast().set(node);
        }
        return tiers.toArray(new BitSet[0]);
    }
}
