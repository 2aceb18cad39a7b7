package org.batchdeck.simulator;

import java.util.Arrays;

/** What is free in each of some places: a machine's nodes at one time, or one node's stretches of time. */
final class Room {
    private static final int MEMORY = 1;
    private static final int GPUS = 2;
    private static final int SEATS = 3;
    /** The sum of the tenants, which are so scattered that it tells whether they are all the same. */
    private static final int TENANTS = 4;

    private static final int WIDTH = 5;

    private long[] free;

    Room(int places) {
        free = new long[places * WIDTH];
    }

    /** All of the machine. */
    Room(Machine machine) {
        this(machine.nodes().size());
        for (int node = 0; node < machine.nodes().size(); node++) {
            Amounts has = machine.nodes().get(node);
            give(node, new Claim(has.cores(), has.memoryBytes(), has.gpus(), 0, 0));
        }
    }

    int cores(int place) {
        return (int) free[place * WIDTH];
    }

    boolean fits(int place, Claim wanted) {
        int at = place * WIDTH;
        return free[at] >= wanted.cores()
                && free[at + MEMORY] >= wanted.memory()
                && free[at + GPUS] >= wanted.gpus()
                && admits(place, wanted);
    }

    /** Whether the jobs that are there would share with it. */
    boolean admits(int place, Claim wanted) {
        return free[place * WIDTH + TENANTS] == free[place * WIDTH + SEATS] * wanted.tenant();
    }

    boolean fitsBoth(int place, Claim one, Claim other) {
        int at = place * WIDTH;
        return free[at] - one.cores() >= other.cores()
                && free[at + MEMORY] - one.memory() >= other.memory()
                && free[at + GPUS] - one.gpus() >= other.gpus()
                && one.tenant() == other.tenant();
    }

    void take(int place, Claim claim) {
        add(place * WIDTH, claim, -1);
    }

    void give(int place, Claim claim) {
        add(place * WIDTH, claim, 1);
    }

    /** Makes so many places as they are in the other room, which may be this one. It grows as needed. */
    void copy(Room other, int source, int target, int count) {
        if ((target + count) * WIDTH > free.length) {
            free = Arrays.copyOf(free, 2 * (target + count) * WIDTH);
        }
        System.arraycopy(other.free, source * WIDTH, free, target * WIDTH, count * WIDTH);
    }

    private void add(int at, Claim claim, int sign) {
        free[at] += sign * claim.cores();
        free[at + MEMORY] += sign * claim.memory();
        free[at + GPUS] += sign * claim.gpus();
        free[at + SEATS] -= sign * claim.seats();
        free[at + TENANTS] -= sign * claim.seats() * claim.tenant();
    }
}
