package org.batchdeck.resources.internal.occupancy;

import java.util.Arrays;

/** Sums amounts that each last for a time, into a mean for each step. */
final class Levels {
    private final long[] edges;
    private final double[] parts;
    private final double[] rises;

    /** @param edges epoch seconds, ascending */
    Levels(long[] edges) {
        this.edges = edges;
        parts = new double[edges.length];
        rises = new double[edges.length + 1];
    }

    void add(long from, long to, double amount) {
        if (from < to) {
            rise(from, amount);
            rise(to, -amount);
        }
    }

    double[] means() {
        double[] means = new double[edges.length - 1];
        double level = 0;
        for (int step = 0; step < means.length; step++) {
            level += rises[step];
            means[step] = level + parts[step];
        }
        return means;
    }

    private void rise(long moment, double amount) {
        if (moment < edges[edges.length - 1]) {
            long at = Math.max(moment, edges[0]);
            int found = Arrays.binarySearch(edges, at);
            int step = found >= 0 ? found : -found - 2;
            parts[step] += amount * (edges[step + 1] - at) / (edges[step + 1] - edges[step]);
            rises[step + 1] += amount;
        }
    }
}
