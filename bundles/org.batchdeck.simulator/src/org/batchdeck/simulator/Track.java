package org.batchdeck.simulator;

import java.util.Arrays;

/** What is free on one node from now on, in stretches. The last has no end. */
final class Track {
    /** How many reservations it has. */
    int bookings;

    private final Room free = new Room(1);
    private long[] starts = new long[2];
    private int size;

    void clear(long now, Room present, int node) {
        free.copy(present, node, 0, 1);
        starts[0] = now;
        size = 1;
        bookings = 0;
    }

    void take(long from, long until, Claim claim) {
        int first = split(from);
        for (int at = split(until) - 1; at >= first; at--) {
            free.take(at, claim);
        }
    }

    void give(long from, long until, Claim claim) {
        int first = split(from);
        for (int at = split(until) - 1; at >= first; at--) {
            free.give(at, claim);
        }
    }

    boolean fits(long from, long until, Claim claim) {
        for (int at = at(from); at < size && starts[at] < until; at++) {
            if (!free.fits(at, claim)) {
                return false;
            }
        }
        return true;
    }

    /** The first stretch from this one on in which the claim fits, or does not; past the last if there is none. */
    int next(int from, Claim claim, boolean fits) {
        int at = from;
        while (at < size && free.fits(at, claim) != fits) {
            at++;
        }
        return at;
    }

    /** The stretch that holds this time; the first for one that is past. */
    int at(long time) {
        int at = size - 1;
        while (at > 0 && starts[at] > time) {
            at--;
        }
        return at;
    }

    /** {@link Simulation#NEVER} past the last stretch. */
    long start(int at) {
        return at < size ? starts[at] : Simulation.NEVER;
    }

    /** The stretch that begins at this time, which is not in the past. */
    private int split(long time) {
        if (time == Simulation.NEVER) {
            return size;
        }
        int at = at(time);
        if (starts[at] == time) {
            return at;
        }
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
        }
        System.arraycopy(starts, at, starts, at + 1, size - at);
        free.copy(free, at, at + 1, size++ - at);
        starts[at + 1] = time;
        return at + 1;
    }
}
