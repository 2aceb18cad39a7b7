package org.batchdeck.simulator;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.LongConsumer;

/** A plan of any number of reservations, each on named nodes. It is drawn only when it is first needed. */
final class Timetable implements Plan {
    /** A reservation. */
    record Slot(long time, int[] nodes) {}

    private final Nodes nodes;
    private final SortedJobs running;
    private final int perNode;
    private final Track[] tracks;
    private final Times firsts = new Times();
    private final Times lasts = new Times();
    private boolean drawn;
    private int bookings;
    private long now;

    private static final class Times implements LongConsumer {
        long[] all = new long[1];
        int size;

        @Override
        public void accept(long time) {
            if (size == all.length) {
                all = Arrays.copyOf(all, 2 * size);
            }
            all[size++] = time;
        }
    }

    /** @param running by deadline */
    Timetable(Nodes nodes, SortedJobs running, int perNode) {
        this.nodes = nodes;
        this.running = running;
        this.perNode = perNode;
        tracks = new Track[nodes.members.length()];
        nodes.members.stream().forEach(node -> tracks[node] = new Track());
    }

    @Override
    public void clear(long instant) {
        now = instant;
        drawn = false;
        bookings = 0;
    }

    @Override
    public long offer(SimulatedJob job, BitSet barred) {
        draw();
        firsts.size = 0;
        lasts.size = 0;
        int queue = job.spec.queue();
        BitSet served = nodes.of(queue);
        for (int node = served.nextSetBit(0); node >= 0; node = served.nextSetBit(node + 1)) {
            if (!barred.get(node) && nodes.serves(node, queue) && tracks[node].bookings < perNode) {
                tracks[node].openings(job.need, job.span, firsts, lasts);
            }
        }
        if (job.spec.nodes() == 1) {
            return Arrays.stream(firsts.all, 0, firsts.size).min().orElse(Simulation.NEVER);
        }
        Arrays.sort(firsts.all, 0, firsts.size);
        Arrays.sort(lasts.all, 0, lasts.size);
        int over = 0;
        for (int at = 0; at < firsts.size; at++) {
            while (over < lasts.size && lasts.all[over] < firsts.all[at]) {
                over++;
            }
            if (at + 1 - over >= job.spec.nodes()) {
                return firsts.all[at];
            }
        }
        return Simulation.NEVER;
    }

    @Override
    public void book(SimulatedJob job, BitSet barred, long time) {
        book(job, slot(job, barred, time));
    }

    /** The nodes for what was offered. */
    Slot slot(SimulatedJob job, BitSet barred, long time) {
        return new Slot(time, Objects.requireNonNull(nodes.choose(job, barred, node -> isOpen(node, job, time))));
    }

    /** Whether a reservation of an earlier pass can still be had. */
    boolean holds(SimulatedJob job, Slot slot, BitSet barred) {
        draw();
        for (int node : slot.nodes()) {
            if (barred.get(node) || !nodes.serves(node, job.spec.queue()) || !isOpen(node, job, slot.time())) {
                return false;
            }
        }
        return true;
    }

    void book(SimulatedJob job, Slot slot) {
        bookings++;
        for (int node : slot.nodes()) {
            tracks[node].take(slot.time(), slot.time() + job.span, job.need);
            tracks[node].bookings++;
        }
    }

    void cancel(SimulatedJob job, Slot slot) {
        bookings--;
        for (int node : slot.nodes()) {
            tracks[node].give(slot.time(), slot.time() + job.span, job.need);
            tracks[node].bookings--;
        }
    }

    @Override
    public boolean concerns(SimulatedJob job) {
        return bookings > 0;
    }

    @Override
    public boolean loses(int node, SimulatedJob job) {
        return tracks[node].bookings > 0 && !tracks[node].fits(now, now + job.span, job.need);
    }

    @Override
    public int spareNodes() {
        return 0;
    }

    @Override
    public void concede(SimulatedJob job) {
        if (drawn) {
            for (int node : job.nodes) {
                tracks[node].take(now, job.deadline(), job.held);
            }
        }
    }

    private boolean isOpen(int node, SimulatedJob job, long time) {
        return tracks[node].bookings < perNode && tracks[node].fits(time, time + job.span, job.need);
    }

    private void draw() {
        if (drawn) {
            return;
        }
        drawn = true;
        nodes.members.stream().forEach(node -> tracks[node].clear(now, nodes.free, node));
        for (int at = 0; at < running.size(); at++) {
            SimulatedJob job = running.get(at);
            for (int node : job.nodes) {
                tracks[node].give(Math.max(now, running.key(at)), Simulation.NEVER, job.held);
            }
        }
    }
}
