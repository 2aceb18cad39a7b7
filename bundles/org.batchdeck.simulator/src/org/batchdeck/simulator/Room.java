package org.batchdeck.simulator;

/** What is free on each node, now or at some later time. */
final class Room {
    private final int[] cores;
    private final long[] memory;
    private final int[] gpus;

    /** All of the machine. */
    Room(Machine machine) {
        int count = machine.nodes().size();
        cores = new int[count];
        memory = new long[count];
        gpus = new int[count];
        for (int node = 0; node < count; node++) {
            give(node, machine.nodes().get(node));
        }
    }

    int cores(int node) {
        return cores[node];
    }

    boolean fits(int node, Amounts wanted) {
        return cores[node] >= wanted.cores() && memory[node] >= wanted.memoryBytes() && gpus[node] >= wanted.gpus();
    }

    boolean fitsBoth(int node, Amounts one, Amounts other) {
        return cores[node] - one.cores() >= other.cores()
                && memory[node] - one.memoryBytes() >= other.memoryBytes()
                && gpus[node] - one.gpus() >= other.gpus();
    }

    void take(int node, Amounts amounts) {
        cores[node] -= amounts.cores();
        memory[node] -= amounts.memoryBytes();
        gpus[node] -= amounts.gpus();
    }

    void give(int node, Amounts amounts) {
        cores[node] += amounts.cores();
        memory[node] += amounts.memoryBytes();
        gpus[node] += amounts.gpus();
    }

    /** Makes the nodes in [from, to) as they are in the other room. */
    void copy(Room other, int from, int to) {
        System.arraycopy(other.cores, from, cores, from, to - from);
        System.arraycopy(other.memory, from, memory, from, to - from);
        System.arraycopy(other.gpus, from, gpus, from, to - from);
    }
}
