package org.batchdeck.workload.internal.sizing;

/** Watches one resource of a replay. */
final class Timer {
    private static final double ROUNDING = 1e-6;

    private final Band band;
    /** 1 above the upper ratio, -1 below the lower one, else 0. */
    private int side;

    private double seconds;
    private double peak = Double.NaN;
    /** It has been due in vain, and would be again until the use changes. */
    private boolean resting;

    Timer(Band band) {
        this.band = band;
    }

    void see(double used, long size) {
        int now = used > band.upper() * size ? 1 : used < band.lower() * size ? -1 : 0;
        if (now != side) {
            restart();
            side = now;
        }
        peak = Double.isNaN(peak) || used > peak ? used : peak;
    }

    /** Until it is due, if nothing changes. */
    double left() {
        return side == 0 || resting
                ? Double.POSITIVE_INFINITY
                : (side > 0 ? band.upperFor() : band.lowerFor()) - seconds;
    }

    void pass(double time) {
        seconds += time;
    }

    boolean isDue() {
        return left() < ROUNDING;
    }

    boolean grows() {
        return isDue() && side > 0;
    }

    /** @param coupled whether the size of one resource brings that of the other, so that only recent use need fit */
    long wanted(long size, boolean coupled) {
        if (isDue()) {
            return side > 0 ? band.grown(size, peak) : band.shrunk(size, peak);
        }
        return coupled && !Double.isNaN(peak) ? Math.min(size, band.fitted(peak)) : size;
    }

    void restart() {
        seconds = 0;
        peak = Double.NaN;
        resting = false;
    }

    void restIfDue() {
        if (isDue()) {
            restart();
            resting = true;
        }
    }

    void wake() {
        resting = false;
    }
}
