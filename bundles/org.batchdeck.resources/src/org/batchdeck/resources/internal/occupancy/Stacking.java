package org.batchdeck.resources.internal.occupancy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.batchdeck.connector.dataset.Track;

/** Lays the jobs that share a node above each other, each as high as its share of the cores. */
final class Stacking {
    /** Of a node with more cores than this, several make one level. */
    private static final int MOST_LEVELS = 256;

    private record Run(Track.Item item, int low, int high) {}

    private Stacking() {}

    /**
     * An oversubscribed node is drawn to the scale of its busiest moment, so nothing is hidden. Reservations lie behind.
     *
     * @param shares by their starts
     * @param items of all occupants
     */
    static List<Track.Piece> of(List<Occupancy.Share> shares, double cores, List<Track.Item> items) {
        List<Track.Piece> pieces = new ArrayList<>(shares.size());
        stack(shares, true, cores, items, pieces);
        stack(shares, false, cores, items, pieces);
        return pieces;
    }

    /** Each takes the lowest free levels, as it took free cores, and so may be drawn in several strips. */
    private static void stack(
            List<Occupancy.Share> shares,
            boolean backdrops,
            double cores,
            List<Track.Item> items,
            List<Track.Piece> pieces) {
        double perLevel = Math.max(1, cores / MOST_LEVELS);
        int top = (int) Math.round(cores / perLevel);
        BitSet taken = new BitSet();
        PriorityQueue<Run> present = new PriorityQueue<>(Comparator.comparingLong(run -> run.item.to()));
        List<Run> runs = new ArrayList<>();
        for (Occupancy.Share share : shares) {
            Track.Item item = items.get(share.index());
            if (item.backdrop() != backdrops) {
                continue;
            }
            while (!present.isEmpty() && present.element().item.to() <= item.from()) {
                Run left = present.remove();
                taken.clear(left.low, left.high);
            }
            for (int wanted = Math.max(1, (int) Math.round(share.cores() / perLevel)); wanted > 0; ) {
                int low = taken.nextClearBit(0);
                int next = taken.nextSetBit(low);
                int high = next < 0 ? low + wanted : Math.min(next, low + wanted);
                taken.set(low, high);
                runs.add(new Run(item, low, high));
                present.add(runs.getLast());
                wanted -= high - low;
                top = Math.max(top, high);
            }
        }
        for (Run run : runs) {
            pieces.add(new Track.Piece(run.item, (float) run.low / top, (float) run.high / top));
        }
    }
}
