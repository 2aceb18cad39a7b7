package org.batchdeck.simulator;

/**
 * What a job needs or holds on each of its nodes.
 *
 * @param seats 1, or 0 for a job that keeps nobody out
 * @param tenant jobs share a node only with those of the same
 */
record Claim(int cores, long memory, int gpus, int seats, long tenant) {
    static final Claim NOTHING = new Claim(0, 0, 0, 0, 0);

    /** It leaves no core of any node. */
    static final Claim EVERYTHING = new Claim(Integer.MAX_VALUE, 0, 0, 0, 0);

    static Claim of(Amounts amounts, long tenant) {
        return new Claim(amounts.cores(), amounts.memoryBytes(), amounts.gpus(), 1, tenant);
    }

    boolean covers(Claim other) {
        return cores >= other.cores && memory >= other.memory && gpus >= other.gpus && tenant == other.tenant;
    }

    /** What a job keeps while it yields. */
    Claim dormant() {
        return new Claim(0, memory, gpus, 0, 0);
    }

    /** What it gives up meanwhile. */
    Claim active() {
        return new Claim(cores, 0, 0, seats, tenant);
    }
}
