package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The nodes of one pool: what is free on them, which are in service, and where a job could go. */
final class Nodes {
    private static final int MILLI = 1000;

    final Machine machine;
    final BitSet members;
    final Room free;

    private final Allocation allocation;
    private final BitSet[] ofQueue;
    private final BitSet closed;
    private final BitSet[] tiers;
    /** In service, with a free core. On a busy machine these are few, and no other node is looked at. */
    private final BitSet vacant = new BitSet();

    /** The vacant nodes with at least 1, 2, 4 and so on free cores, and how many each set has. */
    private final BitSet[] roomy = new BitSet[Integer.SIZE];

    private final int[] roomyCount = new int[Integer.SIZE];
    /** In how many of those sets each node is. */
    private final int[] levels;

    private final long[] busyMillicores;
    private final int[] chosen;
    private int vacantCores;

    /** @param closed the machine's nodes that are out of service */
    Nodes(Machine machine, BitSet members, BitSet closed, Allocation allocation) {
        this.machine = machine;
        this.members = members;
        this.closed = closed;
        this.allocation = allocation;
        tiers = machine.tiers(members);
        ofQueue = new BitSet[machine.queues().size()];
        Arrays.setAll(ofQueue, machine::nodesOf);
        free = new Room(machine);
        Arrays.setAll(roomy, level -> level == 0 ? vacant : new BitSet());
        levels = new int[machine.nodes().size()];
        busyMillicores = new long[machine.nodes().size()];
        chosen = new int[members.cardinality()];
        members.stream().forEach(this::count);
    }

    /** The free cores of the nodes in service. */
    int vacantCores() {
        return vacantCores;
    }

    int vacantCores(BitSet among) {
        return vacant.stream().filter(among::get).map(free::cores).sum();
    }

    boolean anyVacantOutside(BitSet some) {
        return vacant.stream().anyMatch(node -> !some.get(node));
    }

    int freeCores(int node) {
        return free.cores(node);
    }

    long idleMillicores(int node) {
        return (long) MILLI * machine.nodes().get(node).cores() - busyMillicores[node];
    }

    BitSet of(int queue) {
        return ofQueue[queue];
    }

    /** After it has gone into service, or out. */
    void recount(int node) {
        discount(node);
        count(node);
    }

    boolean serves(int node, int queue) {
        return ofQueue[queue].get(node) && !closed.get(node);
    }

    /** Overwrites the set with the queue's nodes that are in service and not barred. */
    void findUsable(int queue, BitSet barred, BitSet usable) {
        usable.clear();
        usable.or(ofQueue[queue]);
        usable.andNot(closed);
        usable.andNot(barred);
    }

    /** So many nodes that have room for the job now, and that the plan can do without; null if they are too few. */
    int @Nullable [] find(SimulatedJob job, int wanted, BitSet barred, @Nullable Plan respected) {
        int level = levels(job.need.cores()) - 1;
        if (roomyCount[level] < wanted) {
            return null;
        }
        BitSet open = roomy[level];
        int spare = respected == null ? 0 : respected.spareNodes();
        boolean greedy = allocation == Allocation.FIRST;
        int found = 0;
        Claim need = job.need;
        BitSet allowed = ofQueue[job.spec.queue()];
        for (BitSet tier : tiers) {
            for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
                if (free.fits(node, need)
                        && !barred.get(node)
                        && allowed.get(node)
                        && tier.get(node)
                        && (respected == null || !respected.loses(node, job) || (greedy ? spare-- : spare) > 0)) {
                    chosen[found++] = node;
                    if (greedy && found == wanted) {
                        return Arrays.copyOf(chosen, found);
                    }
                }
            }
        }
        return found < wanted
                ? null
                : pick(found, wanted, node -> respected != null && respected.loses(node, job), spare);
    }

    /** As many as the job needs of these nodes that pass the test, busy or not; null if they are too few. */
    int @Nullable [] choose(SimulatedJob job, BitSet among, IntPredicate test) {
        int found = 0;
        for (BitSet tier : tiers) {
            for (int node = among.nextSetBit(0); node >= 0; node = among.nextSetBit(node + 1)) {
                if (tier.get(node) && test.test(node)) {
                    chosen[found++] = node;
                    if (allocation == Allocation.FIRST && found == job.spec.nodes()) {
                        return Arrays.copyOf(chosen, found);
                    }
                }
            }
        }
        return found < job.spec.nodes() ? null : pick(found, job.spec.nodes(), node -> false, 0);
    }

    /** How many nodes have room for their share of the job now. */
    int fitting(SimulatedJob job, BitSet barred) {
        int count = 0;
        BitSet open = roomy[levels(job.need.cores()) - 1];
        BitSet allowed = ofQueue[job.spec.queue()];
        for (int node = open.nextSetBit(0); node >= 0; node = open.nextSetBit(node + 1)) {
            if (free.fits(node, job.need) && allowed.get(node) && !barred.get(node)) {
                count++;
            }
        }
        return count;
    }

    void copyFreeTo(Room room) {
        int from = Math.max(0, members.nextSetBit(0));
        room.copy(free, from, from, members.length() - from);
    }

    void take(SimulatedJob job) {
        long load = load(job);
        for (int node : job.nodes) {
            discount(node);
            free.take(node, job.held);
            busyMillicores[node] += load;
            count(node);
        }
    }

    void give(SimulatedJob job) {
        long load = load(job);
        for (int node : job.nodes) {
            discount(node);
            free.give(node, job.held);
            busyMillicores[node] -= load;
            count(node);
        }
    }

    private static long load(SimulatedJob job) {
        return job.phase == SimulatedJob.Phase.RUNNING
                ? (long) (MILLI * job.spec.perNode().cores() * job.spec.use().cpu())
                : 0;
    }

    /** From those just found, with no more costly ones than can be spared. */
    private int @Nullable [] pick(int found, int wanted, IntPredicate costly, int spare) {
        List<Integer> order = new ArrayList<>(found);
        for (int at = 0; at < found; at++) {
            order.add(chosen[at]);
        }
        allocation.arrange(order, wanted, this);
        int left = spare;
        int taken = 0;
        for (int node : order) {
            if (!costly.test(node) || left-- > 0) {
                chosen[taken++] = node;
                if (taken == wanted) {
                    return Arrays.copyOf(chosen, taken);
                }
            }
        }
        return null;
    }

    private void discount(int node) {
        if (levels[node] > 0) {
            vacantCores -= free.cores(node);
        }
    }

    private void count(int node) {
        int cores = closed.get(node) ? 0 : Math.max(0, free.cores(node));
        vacantCores += cores;
        int wanted = levels(cores);
        while (levels[node] < wanted) {
            roomy[levels[node]].set(node);
            roomyCount[levels[node]++]++;
        }
        while (levels[node] > wanted) {
            roomy[--levels[node]].clear(node);
            roomyCount[levels[node]]--;
        }
    }

    private static int levels(int cores) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(cores);
    }
}
