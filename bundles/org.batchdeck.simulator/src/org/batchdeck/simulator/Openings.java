package org.batchdeck.simulator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the earliest time at which enough nodes have room for a job. What it saw of a node for an earlier job of the same
 * need tells when that node is open at the earliest, so it looks again only at the few that could matter.
 */
final class Openings {
    /** By node, for one need: the start of the first opening and of the endless last, and the length of the longest before that. */
    private record Seen(long[] first, long[] last, long[] longest) {
        Seen(int nodes) {
            this(new long[nodes], new long[nodes], new long[nodes]);
            Arrays.fill(first, Long.MIN_VALUE);
            Arrays.fill(last, Long.MIN_VALUE);
        }

        long earliest(int node, long span) {
            return span > longest[node] ? last[node] : first[node];
        }
    }

    private static final class Times {
        long[] all = new long[1];
        int size;

        void add(long time) {
            if (size == all.length) {
                all = Arrays.copyOf(all, 2 * size);
            }
            all[size++] = time;
        }

        /** Sorts those before this time, and drops the others. */
        void sortBefore(long end) {
            int kept = 0;
            for (int at = 0; at < size; at++) {
                all[kept] = all[at];
                kept += all[at] < end ? 1 : 0;
            }
            size = kept;
            Arrays.sort(all, 0, size);
        }
    }

    private final Track[] tracks;
    private final Sharing sharing;
    private final Seen nothing;
    private final Map<Claim, Seen> byNeed = new HashMap<>();
    private final List<Seen> made = new ArrayList<>();
    /** The first and the last second of each period in which the job could start on some node. */
    private final Times firsts = new Times();

    private final Times lasts = new Times();
    /** The earliest of the endless openings, in order: as many as the job has nodes. */
    private final long[] endless;

    Openings(Track[] tracks, Sharing sharing) {
        this.tracks = tracks;
        this.sharing = sharing;
        endless = new long[tracks.length];
        nothing = new Seen(tracks.length);
    }

    /** Whenever a node may have gained room. */
    void forget() {
        byNeed.clear();
    }

    /** {@link Simulation#NEVER} if too few of the nodes ever have room. */
    long earliest(SimulatedJob job, BitSet usable) {
        int wanted = job.spec.nodes();
        if (wanted > endless.length) {
            return Simulation.NEVER;
        }
        Seen seen = seen(job);
        long span = job.span;
        long sure = Simulation.NEVER;
        Arrays.fill(endless, 0, wanted, sure);
        firsts.size = 0;
        lasts.size = 0;
        for (int node = next(seen, 0, span, sure); node < tracks.length; node = next(seen, node + 1, span, sure)) {
            if (usable.get(node)) {
                int before = firsts.size;
                look(node, job, seen);
                long start = wanted == 1 && firsts.size > before ? firsts.all[before] : seen.last[node];
                if (start < sure) {
                    int place = Arrays.binarySearch(endless, 0, wanted, start);
                    place = place < 0 ? -place - 1 : place;
                    System.arraycopy(endless, place, endless, place + 1, wanted - 1 - place);
                    endless[place] = start;
                    sure = endless[wanted - 1];
                }
            }
        }
        return wanted == 1 ? sure : overlap(wanted, sure);
    }

    /** Overwrites the last set with the usable nodes that may have room for the job at that time. */
    void narrow(SimulatedJob job, long time, BitSet usable, BitSet left) {
        Seen seen = seen(job);
        left.clear();
        for (int node = next(seen, 0, job.span, time + 1);
                node < tracks.length;
                node = next(seen, node + 1, job.span, time + 1)) {
            left.set(node);
        }
        left.and(usable);
    }

    /** The next node that may be open before that time. */
    private int next(Seen seen, int from, long span, long before) {
        int node = from;
        while (node < tracks.length && seen.earliest(node, span) >= before) {
            node++;
        }
        return node;
    }

    private long overlap(int wanted, long sure) {
        firsts.sortBefore(sure);
        lasts.sortBefore(sure);
        int over = 0;
        for (int at = wanted - 1; at < firsts.size; at++) {
            while (over < lasts.size && lasts.all[over] < firsts.all[at]) {
                over++;
            }
            if (at + 1 - over >= wanted) {
                return firsts.all[at];
            }
        }
        return sure;
    }

    private void look(int node, SimulatedJob job, Seen seen) {
        Track track = tracks[node];
        // What was too short then is so still.
        boolean skips = job.span > seen.longest[node] && seen.first[node] < seen.last[node];
        long first = skips ? seen.first[node] : Simulation.NEVER;
        long last = Simulation.NEVER;
        long longest = skips ? seen.longest[node] : 0;
        for (int at = track.next(track.at(seen.earliest(node, job.span)), job.need, true);
                track.start(at) != Simulation.NEVER;
                at = track.next(at, job.need, true)) {
            long from = track.start(at);
            at = track.next(at + 1, job.need, false);
            long until = track.start(at);
            first = Math.min(first, from);
            if (until == Simulation.NEVER) {
                last = from;
                firsts.add(from);
            } else {
                longest = Math.max(longest, until - from);
                if (until - from >= job.span) {
                    firsts.add(from);
                    lasts.add(until - job.span);
                }
            }
        }
        seen.first[node] = first;
        seen.last[node] = last;
        seen.longest[node] = longest;
    }

    private Seen seen(SimulatedJob job) {
        return byNeed.computeIfAbsent(sharing.kind(job.need), need -> {
            if (made.size() == byNeed.size()) {
                made.add(new Seen(tracks.length));
            }
            Seen fresh = made.get(byNeed.size());
            // Where a smaller need had no room, this one has none.
            Seen smaller = byNeed.keySet().stream()
                    .filter(need::covers)
                    .max(Comparator.comparingInt(Claim::cores).thenComparingLong(Claim::memory))
                    .map(byNeed::get)
                    .orElse(nothing);
            System.arraycopy(smaller.first, 0, fresh.first, 0, tracks.length);
            System.arraycopy(smaller.last, 0, fresh.last, 0, tracks.length);
            System.arraycopy(smaller.longest, 0, fresh.longest, 0, tracks.length);
            return fresh;
        });
    }
}
