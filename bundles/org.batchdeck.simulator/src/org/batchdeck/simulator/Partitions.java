package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Keeps each job within one partition of a pool, unless none is large enough for it. */
final class Partitions {
    /** Which is tried first. */
    enum Choice {
        SPAN,
        BEST_FIT,
        BEST_FIT_PERCENT,
        LOAD_BALANCE,
        LOAD_BALANCE_PERCENT,
        FIRST_START,
        FIRST_COMPLETION,
        ROUND_ROBIN
    }

    /** @param speed of its slowest node */
    private record Partition(int number, BitSet nodes, BitSet outside, int cores, double speed) {}

    /** The one in which the latest job started. */
    int latest = -1;

    private final Choice choice;
    private final Nodes nodes;
    private final Reservation probe;
    private final List<Partition> all = new ArrayList<>();

    Partitions(Choice choice, Nodes nodes, SortedJobs running) {
        this.choice = choice;
        this.nodes = nodes;
        probe = new Reservation(nodes, running);
        Machine machine = nodes.machine;
        Map<Integer, BitSet> members = new TreeMap<>();
        nodes.members.stream()
                .forEach(node -> members.computeIfAbsent(machine.partitions().get(node), number -> new BitSet())
                        .set(node));
        members.forEach((number, some) -> {
            BitSet outside = (BitSet) some.clone();
            outside.flip(0, machine.nodes().size());
            all.add(new Partition(number, some, outside, machine.coresOf(some), machine.slowest(some.stream())));
        });
    }

    boolean confine() {
        return choice != Choice.SPAN && all.size() > 1;
    }

    void started(SimulatedJob job) {
        if (choice == Choice.ROUND_ROBIN) {
            latest = nodes.machine.partitions().get(job.firstNode());
        }
    }

    /** For each place that the job could go to, the best first: the nodes that it may then not have. */
    List<BitSet> options(SimulatedJob job, BitSet barred, long now) {
        if (!confine()) {
            return List.of(barred);
        }
        record Option(BitSet barred, double cost) {}
        List<Option> options = new ArrayList<>();
        for (Partition partition : all) {
            if (nodes.machine.canRun(job.spec, partition.outside())) {
                BitSet without = NodeSets.union(barred, partition.outside());
                options.add(new Option(without, cost(partition, job, without, now)));
            }
        }
        return options.isEmpty()
                ? List.of(barred)
                : options.stream()
                        .sorted(Comparator.comparingDouble(Option::cost))
                        .limit(choice == Choice.FIRST_COMPLETION ? 1 : options.size())
                        .map(Option::barred)
                        .toList();
    }

    private double cost(Partition partition, SimulatedJob job, BitSet barred, long now) {
        double free = nodes.vacantCores(partition.nodes());
        return switch (choice) {
            case SPAN, FIRST_START -> 0;
            case BEST_FIT -> free;
            case BEST_FIT_PERCENT -> (free - job.cores) / partition.cores();
            case LOAD_BALANCE -> -free;
            case LOAD_BALANCE_PERCENT -> -free / partition.cores();
            case FIRST_COMPLETION -> {
                probe.clear(now);
                yield probe.offer(job, barred) + job.spec.limit() / partition.speed();
            }
            case ROUND_ROBIN -> partition.number() > latest ? 0 : 1;
        };
    }
}
