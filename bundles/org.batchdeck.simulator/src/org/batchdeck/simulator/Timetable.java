package org.batchdeck.simulator;

import java.util.BitSet;
import java.util.Objects;

/** A plan of any number of reservations, each on named nodes. It is drawn only when it is first needed. */
final class Timetable implements Plan {
    /** A reservation. */
    record Slot(long time, int[] nodes) {}

    private final Nodes nodes;
    private final SortedJobs running;
    private final Rulebook.Reserving rules;
    private final int perNode;
    private final Track[] tracks;
    private final Openings openings;
    private final BitSet usable = new BitSet();
    private final BitSet likely = new BitSet();
    /** The nodes that have all the reservations that one may have. */
    private final BitSet full = new BitSet();

    private boolean drawn;
    private int bookings;
    private long now;

    /** @param running by deadline */
    Timetable(Nodes nodes, SortedJobs running, Rulebook.Reserving rules, Sharing sharing) {
        this.nodes = nodes;
        this.running = running;
        this.rules = rules;
        perNode = rules.perNode();
        tracks = new Track[nodes.members.length()];
        nodes.members.stream().forEach(node -> tracks[node] = new Track());
        openings = new Openings(tracks, sharing);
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
        findUsable(job, barred);
        return openings.earliest(job, usable);
    }

    @Override
    public void book(SimulatedJob job, BitSet barred, long time) {
        book(job, slot(job, barred, time));
    }

    /** The nodes for what was offered. */
    Slot slot(SimulatedJob job, BitSet barred, long time) {
        findUsable(job, barred);
        openings.narrow(job, time, usable, likely);
        return new Slot(time, Objects.requireNonNull(nodes.choose(job, likely, node -> isOpen(node, job, time))));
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
            tracks[node].take(from(slot), until(job, slot), claim(job));
            full.set(node, ++tracks[node].bookings >= perNode);
        }
    }

    void cancel(SimulatedJob job, Slot slot) {
        bookings--;
        openings.forget();
        for (int node : slot.nodes()) {
            tracks[node].give(from(slot), until(job, slot), claim(job));
            full.set(node, --tracks[node].bookings >= perNode);
        }
    }

    @Override
    public boolean concerns(SimulatedJob job) {
        return bookings > 0;
    }

    @Override
    public long longest(SimulatedJob job) {
        return job.span - 1;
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

    private void findUsable(SimulatedJob job, BitSet barred) {
        nodes.findUsable(job.spec.queue(), barred, usable);
        usable.andNot(full);
    }

    private long from(Slot slot) {
        return Math.max(now, rounded(slot.time()));
    }

    private long until(SimulatedJob job, Slot slot) {
        return Math.max(rounded(slot.time()) + rules.resolution(), rounded(slot.time() + job.span));
    }

    private long rounded(long time) {
        return time - Math.floorMod(time, rules.resolution());
    }

    private Claim claim(SimulatedJob job) {
        return rules.wholeNodes() ? Claim.EVERYTHING : job.need;
    }

    private boolean isOpen(int node, SimulatedJob job, long time) {
        return tracks[node].bookings < perNode && tracks[node].fits(time, time + job.span, job.need);
    }

    private void draw() {
        if (drawn) {
            return;
        }
        drawn = true;
        openings.forget();
        full.clear();
        nodes.members.stream().forEach(node -> tracks[node].clear(now, nodes.free, node));
        for (int at = 0; at < running.size(); at++) {
            SimulatedJob job = running.get(at);
            for (int node : job.nodes) {
                tracks[node].give(Math.max(now, running.key(at)), Simulation.NEVER, job.held);
            }
        }
    }
}
