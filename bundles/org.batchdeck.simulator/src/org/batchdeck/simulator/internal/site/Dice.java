package org.batchdeck.simulator.internal.site;

import java.util.List;

/** The SplitMix64 generator, with draws that give the same result on every JVM. */
public final class Dice {
    private static final long GAMMA = 0x9e3779b97f4a7c15L;

    private long state;

    /** @param state a seed, or the {@link #state} of dice to go on from */
    public Dice(long state) {
        this.state = state;
    }

    /** Dice that belong to one thing, so that what they decide need not be stored. */
    public static Dice of(long seed, long thing, long aspect) {
        return new Dice(mix(mix(seed + thing * GAMMA) + aspect * GAMMA));
    }

    public long state() {
        return state;
    }

    /** In [0, 1). */
    public double fraction() {
        state += GAMMA;
        return (mix(state) >>> 11) * 0x1.0p-53;
    }

    public boolean chance(double probability) {
        return fraction() < probability;
    }

    public double between(double low, double high) {
        return low + (high - low) * fraction();
    }

    /** Both ends included. */
    public int whole(int low, int high) {
        return low + (int) (fraction() * (high - low + 1));
    }

    /** A span of some hours, in seconds. */
    public long hours(double low, double high) {
        return (long) (3600 * between(low, high));
    }

    public <T> T pick(List<T> choices) {
        return choices.get(whole(0, choices.size() - 1));
    }

    /** Nearly log-normal around 1, but never beyond three deviations. */
    public double factor(double deviation) {
        return StrictMath.exp(deviation * 2 * (fraction() + fraction() + fraction() - 1.5));
    }

    private static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
