package org.batchdeck.simulator.priority;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** What one credential has used. Within a tick it counts in whole numbers, so it does not matter when it is looked at. */
final class Meter {
    /** Rates are in such parts of a core. */
    static final int PARTS = 1000;

    /** Core-seconds, newest first. */
    final double[] windows;
    /** Core-seconds after the half-life's decay. */
    double faded;

    int jobs;
    long cores;
    /** The sum of each running job's cores times its latest end. */
    long coreDeadlines;

    /** The decayed sum of all windows but the newest. */
    private double older;

    private long rate;
    private long since;
    private long accrued;

    Meter(int depth) {
        windows = new double[depth];
    }

    /** The decayed sum of its windows. */
    double windowed() {
        return windows[0] + older;
    }

    void change(long more, long now) {
        settle(now);
        rate += more;
    }

    /**
     * Counts the tick that ends now.
     *
     * @param kept how much of earlier usage is left after a tick
     */
    void tick(long now, double kept, double keptOfNew) {
        settle(now);
        double used = (double) accrued / PARTS;
        accrued = 0;
        // Subnormal numbers are slow.
        faded = (faded < 1e-100 ? 0 : faded * kept) + used * keptOfNew;
        windows[0] += used;
    }

    void openWindow(double decay) {
        System.arraycopy(windows, 0, windows, 1, windows.length - 1);
        windows[0] = 0;
        weigh(decay);
    }

    /** After its windows have been set. */
    void weigh(double decay) {
        older = 0;
        for (int age = windows.length - 1; age > 0; age--) {
            older = decay * (older + windows[age]);
        }
    }

    void halt(long now) {
        change(-rate, now);
    }

    boolean isBlank() {
        return rate == 0 && accrued == 0 && faded == 0 && Arrays.equals(windows, new double[windows.length]);
    }

    /** Without the counts of its running jobs, which are told of again. */
    void write(DataOutput out, long now) throws IOException {
        out.writeLong(rate);
        out.writeLong(accrued + rate * (now - since));
        out.writeDouble(faded);
        for (double window : windows) {
            out.writeDouble(window);
        }
    }

    static Meter read(DataInput in, int depth, long now) throws IOException {
        Meter meter = new Meter(depth);
        meter.since = now;
        meter.rate = in.readLong();
        meter.accrued = in.readLong();
        meter.faded = in.readDouble();
        for (int age = 0; age < depth; age++) {
            meter.windows[age] = in.readDouble();
        }
        return meter;
    }

    /** Its usage so far in other windows, without its running jobs. Usage is taken to be even within a window. */
    Meter carried(Windows from, Windows to, long now) {
        Meter next = new Meter(to.depth());
        next.accrued = accrued + rate * (now - since);
        next.faded = faded;
        for (int old = 0; old < windows.length; old++) {
            long start = from.start(old, now);
            long end = Math.min(now, start + from.length());
            for (int age = 0; age < to.depth() && windows[old] > 0 && end > start; age++) {
                long first = to.start(age, now);
                long overlap = Math.min(end, first + to.length()) - Math.max(start, first);
                next.windows[age] += windows[old] * ((double) Math.max(0, overlap) / (end - start));
            }
        }
        next.weigh(to.decay());
        return next;
    }

    private void settle(long now) {
        accrued += rate * (now - since);
        since = now;
    }
}
