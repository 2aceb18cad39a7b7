package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.Zoning;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** The reservations that have not ended. */
public final class Bookings {
    private final Site site;
    private final int zoneSeconds;
    private final Simulation simulation;
    private final Roster roster;
    private final List<Booking> all = new ArrayList<>();

    private long nextEdge = Simulation.NEVER;

    Bookings(Site site, Era era, Simulation simulation, Roster roster) {
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        zoneSeconds = era.zoneSeconds();
    }

    public List<Booking> all() {
        return List.copyOf(all);
    }

    public Optional<Booking> find(String name) {
        return all.stream().filter(booking -> booking.name().equals(name)).findFirst();
    }

    /** What keeps the node out of service now, if a reservation for maintenance does. */
    public Optional<String> maintenance(int node) {
        for (Booking booking : all) {
            if (booking.nodes.get(node)
                    && booking.schedule.start() <= simulation.now()
                    && booking.is(ReservationSetting.MAINTENANCE)) {
                return Optional.of("Reserved for maintenance: " + booking.name());
            }
        }
        return Optional.empty();
    }

    /** By its own jobs, in its present occurrence. */
    public long usedCoreSeconds(Booking booking) {
        long used = booking.used;
        if (booking.schedule.start() < simulation.now()) {
            for (DemoJob job : roster.all()) {
                used += booking.uncounted(job, simulation.now());
            }
        }
        return used;
    }

    /** The name of the one that the job asked for, or else runs in. */
    public @Nullable String of(DemoJob job) {
        String named = job.reservation();
        if (named == null && job.run().started()) {
            for (Booking booking : all) {
                if (booking.schedule.start() <= simulation.now() && booking.shared(job) > 0 && booking.admits(job)) {
                    return booking.name();
                }
            }
        }
        return named;
    }

    /** Adds the nodes that reservations keep the job off to some others, and changes neither set. */
    BitSet barred(DemoJob job, long from, long until, BitSet others) {

        BitSet barred = others;
        int queue = job.run().spec().queue();
        for (Booking booking : all) {
            if (booking.touched.get(queue)
                    && booking.schedule.overlaps(from, until)
                    && !booking.lets(job, from, until)) {
                barred = union(barred, booking.nodes);
            }
        }
        String named = job.reservation();
        if (named == null) {
            return barred;
        }
        BitSet outside = new BitSet();
        outside.set(0, site.layout().hosts().size());
        for (Booking booking : all) {
            if (booking.name().equals(named) && booking.lets(job, from, until)) {
                outside.andNot(booking.nodes);
            }
        }
        return union(barred, outside);
    }

    /** See {@link Zoning#ran}. */
    void ran(SimulatedJob run) {
        for (Booking booking : all) {
            if (run.countAmong(booking.nodes) > 0) {
                booking.used += booking.uncounted(roster.get(run), simulation.now());
            }
        }
    }

    /** Ends each reservation for a single use whose jobs have all ended. */
    void dropSpent() {
        for (int at = all.size() - 1; at >= 0; at--) {
            Booking booking = all.get(at);
            if (booking.used > 0
                    && booking.is(ReservationSetting.SINGLE_USE)
                    && roster.all().stream().noneMatch(other -> booking.name().equals(of(other)))) {
                remove(booking);
            }
        }
    }

    /** Whether any of the job's nodes is reserved, now or later. */
    boolean touches(DemoJob job) {
        for (Booking booking : all) {
            if (booking.shared(job) > 0) {
                return true;
            }
        }
        return false;
    }

    /** A reservation that a started job would run into only if it went on until this later time. */
    Optional<Booking> inTheWay(DemoJob job, long until) {
        long now = simulation.now();
        long end = job.latestEnd(now);
        return all.stream()
                .filter(booking -> booking.shared(job) > 0
                        && !booking.admits(job)
                        && !booking.schedule.overlaps(now, end)
                        && booking.schedule.overlaps(now, until))
                .findFirst();
    }

    Booking draft(Settings<ReservationSetting> settings) {
        return new Booking(site, settings, zoneSeconds);
    }

    /** In place of any of its name, whose use so far it takes over. */
    void put(Booking booking) {
        booking.countedFrom = simulation.now();
        find(booking.name()).ifPresent(old -> {
            booking.used = booking.schedule.start() <= simulation.now() ? usedCoreSeconds(old) : 0;
            all.remove(old);
        });
        all.add(booking);
        all.sort(Comparator.comparing(Booking::name));
        turn();
    }

    void remove(Booking booking) {
        all.remove(booking);
        turn();
    }

    /** When the next one starts or ends. */
    long nextEdge() {
        return nextEdge;
    }

    /** Moves on those that have ended, or drops them, and has the scheduler look again. */
    void turn() {
        for (Booking booking : all()) {
            Schedule next = booking.schedule.after(simulation.now());
            if (next == null) {
                all.remove(booking);
            } else if (next.start() != booking.schedule.start()) {
                booking.schedule = next;
                booking.used = 0;
            }
        }
        findNextEdge();
        simulation.rezone();
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(all.size());
        for (Booking booking : all) {
            StoredSettings.write(out, booking.settings());
            out.writeLong(booking.used);
            out.writeLong(booking.countedFrom);
        }
    }

    void read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Booking booking = draft(StoredSettings.read(in, ReservationSetting.class));
            booking.used = in.readLong();
            booking.countedFrom = in.readLong();
            all.add(booking);
        }
        findNextEdge();
    }

    private void findNextEdge() {
        nextEdge = Simulation.NEVER;
        for (Booking booking : all) {
            Schedule schedule = booking.schedule;
            nextEdge = Math.min(nextEdge, schedule.start() > simulation.now() ? schedule.start() : schedule.end());
        }
    }

    static BitSet union(BitSet one, BitSet other) {
        if (one.isEmpty()) {
            return other;
        }
        BitSet both = (BitSet) one.clone();
        both.or(other);
        return both;
    }
}
