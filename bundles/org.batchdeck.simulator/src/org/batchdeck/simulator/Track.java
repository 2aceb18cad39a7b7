package org.batchdeck.simulator;

import java.util.Arrays;
import java.util.function.LongConsumer;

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
        for (int at = 0; at < size && starts[at] < until; at++) {
            if (end(at) > from && !free.fits(at, claim)) {
                return false;
            }
        }
        return true;
    }

    /** Adds the first and the last second of each period in which a job of this length could start. */
    void openings(Claim claim, long length, LongConsumer firsts, LongConsumer lasts) {
        int from = 0;
        for (int at = 0; at <= size; at++) {
            if (at == size || !free.fits(at, claim)) {
                if (from < at && (at == size || starts[at] - starts[from] >= length)) {
                    firsts.accept(starts[from]);
                    if (at < size) {
                        lasts.accept(starts[at] - length);
                    }
                }
                from = at + 1;
            }
        }
    }

    private long end(int at) {
        return at + 1 < size ? starts[at + 1] : Simulation.NEVER;
    }

    /** The stretch that begins at this time, which is not in the past. */
    private int split(long time) {
        if (time == Simulation.NEVER) {
            return size;
        }
        int at = size - 1;
        while (starts[at] > time) {
            at--;
        }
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
