package org.batchdeck.simulator.internal.demo;

/**
 * A share that alternates between a lull and work, and has a given mean over each whole period.
 *
 * @param lull the part of each period that the lull takes, at its start
 */
record Rhythm(double period, double lull, double low, double high) {
    static Rhythm around(double mean, double period, double lull) {
        double high = Math.min(mean + (1 - mean) * 0.8, mean * (1 - 0.1 * lull) / (1 - lull));
        return new Rhythm(period, lull, (mean - high * (1 - lull)) / lull, high);
    }

    /** The mean between two times. */
    double mean(double from, double to) {
        double resting = lullIn(from, to);
        return resting * low + (1 - resting) * high;
    }

    /** The part of the time between the two that falls in lulls. */
    double lullIn(double from, double to) {
        return Math.clamp((rested(to) - rested(from)) / (to - from), 0, 1);
    }

    private double rested(double time) {
        double whole = Math.floor(time / period) * period;
        return whole * lull + Math.clamp(time - whole, 0, period * lull);
    }
}
