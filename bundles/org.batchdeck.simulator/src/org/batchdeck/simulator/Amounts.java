package org.batchdeck.simulator;

/** What one node has, or what a job takes on each of its nodes. */
public record Amounts(int cores, long memoryBytes, int gpus) {
    public Amounts {
        if (cores < 0 || memoryBytes < 0 || gpus < 0) {
            throw new IllegalArgumentException("An amount cannot be negative.");
        }
    }

    boolean covers(Amounts wanted) {
        return cores >= wanted.cores && memoryBytes >= wanted.memoryBytes && gpus >= wanted.gpus;
    }
}
