package org.batchdeck.simulator.internal.life;

import static org.batchdeck.connector.model.ReservationSetting.DURATION;
import static org.batchdeck.connector.model.ReservationSetting.ENDLESS;
import static org.batchdeck.connector.model.ReservationSetting.FEATURES;
import static org.batchdeck.connector.model.ReservationSetting.HOSTS;
import static org.batchdeck.connector.model.ReservationSetting.NAME;
import static org.batchdeck.connector.model.ReservationSetting.NODES;
import static org.batchdeck.connector.model.ReservationSetting.QUEUE;
import static org.batchdeck.connector.model.ReservationSetting.REPEAT;
import static org.batchdeck.connector.model.ReservationSetting.START;
import static org.batchdeck.connector.model.ReservationSetting.TASKS;
import static org.batchdeck.connector.model.ReservationSetting.TASK_CORES;
import static org.batchdeck.connector.model.ReservationSetting.TASK_MEMORY;
import static org.batchdeck.simulator.internal.life.Rules.require;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.site.DemoQueue;
import org.batchdeck.simulator.internal.site.Host;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** Checks what is asked of reservations, and picks their nodes. What it refuses changes nothing. */
final class BookingDesk {
    private static final long LONGEST = 3650 * Schedule.DAY;
    private static final Set<ReservationSetting> OF_TASKS = Set.of(TASKS, TASK_CORES, TASK_MEMORY);

    private final Site site;
    private final Simulation simulation;
    private final Roster roster;
    private final Bookings bookings;

    BookingDesk(Site site, Simulation simulation, Roster roster, Bookings bookings) {
        this.site = site;
        this.simulation = simulation;
        this.roster = roster;
        this.bookings = bookings;
    }

    void carryOut(ReservationAction.Verb verb, String name, Settings<ReservationSetting> given) {
        Rules.requireSupported(given);
        Booking old = bookings.find(name).orElse(null);
        if (verb == ReservationAction.Verb.CREATE) {
            require(old == null, "There is a reservation of that name.");
            require(!given.has(NAME), "Give its name after the options.");
            book(given.with(NAME, NAME.normal(name, Instant.EPOCH.atZone(ZoneOffset.UTC))), null);
        } else if (old == null) {
            throw Fault.failed("There is no such reservation.");
        } else if (verb == ReservationAction.Verb.DELETE) {
            require(given.values().isEmpty(), "Deleting takes no options.");
            bookings.remove(old);
        } else {
            require(!given.values().containsKey(NAME), Rules.NO_RENAMING);
            book(changed(old.settings(), given), old);
        }
    }

    /** Each reservation that is flexible in nodes exchanges this one for another, if a free one suits. */
    void replace(int node) {
        for (Booking old : bookings.all()) {
            if (old.nodes.get(node) && old.is(ReservationSetting.FLEXIBLE_NODES)) {
                Settings<ReservationSetting> settings = old.settings();
                Host lost = site.layout().hosts().get(node);
                BitSet busy = busy(old);
                candidates(settings, old).stream()
                        .filter(other -> !old.nodes.get(other) && !busy.get(other))
                        .filter(other -> site.layout()
                                        .hosts()
                                        .get(other)
                                        .installed()
                                        .equals(lost.installed())
                                && site.layout().hosts().get(other).queues().containsAll(lost.queues()))
                        .findFirst()
                        .ifPresent(other -> bookings.put(bookings.draft(settings.with(
                                HOSTS, site.layout().hostList(old.nodes().map(own -> own == node ? other : own))))));
            }
        }
    }

    /** A new way to give its nodes, or its end, takes the place of the old one. */
    private static Settings<ReservationSetting> changed(
            Settings<ReservationSetting> old, Settings<ReservationSetting> given) {
        Map<ReservationSetting, String> values = new EnumMap<>(old.values());
        Set<ReservationSetting> touched = given.values().keySet();
        if (given.has(HOSTS) || given.has(NODES)) {
            values.keySet().removeAll(List.of(HOSTS, NODES));
            if (!given.has(TASKS)) {
                values.keySet().removeAll(OF_TASKS);
            }
        } else if (!Collections.disjoint(touched, OF_TASKS)) {
            values.keySet().removeAll(List.of(HOSTS, NODES));
        } else if (given.has(FEATURES) || given.has(QUEUE)) {
            values.keySet().removeAll(old.has(TASKS) ? List.of(HOSTS, NODES) : List.of(HOSTS));
        }
        if (given.is(ENDLESS) || given.has(DURATION)) {
            values.keySet().removeAll(List.of(ENDLESS, DURATION));
        }
        values.putAll(given.values());
        return new Settings<>(values);
    }

    private void book(Settings<ReservationSetting> given, @Nullable Booking old) {
        Settings<ReservationSetting> settings = given.only(given::has);
        check(settings);
        // Its times and access list say which nodes are free for it.
        Booking terms = bookings.draft(settings);
        require(terms.schedule.leavesGaps(), "It would not be over by the time that it repeats.");
        require(terms.schedule.after(simulation.now()) != null, "It would be over already.");
        List<Integer> nodes = settings.has(HOSTS) ? named(settings, terms) : picked(settings, terms, old);
        Booking booking = bookings.draft(
                settings.with(HOSTS, site.layout().hostList(nodes.stream().mapToInt(node -> node))));
        Optional<String> objection = objection(booking, old);
        if (objection.isPresent()) {
            throw Fault.failed(objection.get());
        }
        bookings.put(booking);
    }

    /** Makes one whose settings are known to be sound, unless something is in its way. */
    void offer(Settings<ReservationSetting> settings) {
        if (!HostList.expand(settings.text(HOSTS).orElseThrow()).stream().allMatch(site.layout()::hasNode)) {
            return;
        }
        Booking booking = bookings.draft(settings);
        if (bookings.find(booking.name()).isEmpty() && objection(booking, null).isEmpty()) {
            bookings.put(booking);
        }
    }

    private Optional<String> objection(Booking booking, @Nullable Booking old) {
        for (Booking other : bookings.all()) {
            if (booking.nodes.intersects(other.nodes)
                    && booking.rivals(other)
                    && (booking.is(ReservationSetting.EXCLUSIVE) || other.is(ReservationSetting.EXCLUSIVE))) {
                return Optional.of("It would overlap reservation " + other.name() + ", and one of them is exclusive.");
            }
        }
        List<String> struck = new ArrayList<>();
        for (DemoJob job : roster.all()) {
            if (collides(booking, job) && (old == null || !collides(old, job))) {
                struck.add(job.id());
            }
        }
        return struck.isEmpty() || booking.is(ReservationSetting.OVER_JOBS)
                ? Optional.empty()
                : Optional.of("Its nodes may still be running " + Words.count(struck.size(), "job") + " then: "
                        + Words.some(struck)
                        + ". Choose a later start or other nodes, or make it despite running jobs.");
    }

    private void check(Settings<ReservationSetting> settings) {
        require(
                settings.has(START) && settings.has(DURATION) != settings.is(ENDLESS),
                "It needs a start, and either a duration or to be without end.");
        require(settings.number(DURATION).orElse(0L) <= LONGEST, "For more than ten years, make it without end.");
        require(!(settings.is(ENDLESS) && settings.has(REPEAT)), "One without end cannot repeat.");
        require(
                !(settings.is(ReservationSetting.SINGLE_USE) && settings.has(REPEAT)),
                "One for a single use cannot repeat.");
        require(
                settings.has(HOSTS) || settings.has(NODES) || settings.has(TASKS),
                "It needs a node list, or a number of nodes or tasks.");
        require(
                settings.has(TASKS) || !(settings.has(TASK_CORES) || settings.has(TASK_MEMORY)),
                "A task's cores and memory need a number of tasks.");
        Rules.requireKnown(
                site,
                settings.list(ReservationSetting.USERS),
                settings.list(ReservationSetting.GROUPS),
                settings.list(ReservationSetting.ACCOUNTS),
                settings.list(ReservationSetting.QOS));
        Rules.requireFeatures(site, settings.list(FEATURES));
        settings.text(QUEUE).ifPresent(word -> Rules.queue(site, word));
        settings.list(ReservationSetting.QUEUES).forEach(word -> Rules.queue(site, word));
    }

    private List<Integer> named(Settings<ReservationSetting> settings, Booking terms) {
        BitSet named = (BitSet) terms.nodes.clone();
        List<Integer> nodes = named.stream().boxed().toList();
        named.andNot(suitable(settings));
        require(
                named.isEmpty(),
                "These nodes lack its features, or are not in its queue: "
                        + site.layout().hostList(named.stream()) + ".");
        require(
                settings.number(NODES).orElse((long) nodes.size()) == nodes.size(),
                "Its node list has " + Words.count(nodes.size(), "node") + ", which is not the number given.");
        require(holdsTasks(settings, nodes), "Its tasks do not fit on its nodes.");
        return nodes;
    }

    /** It keeps the nodes that it has, and then takes those that no job is in the way on. */
    private List<Integer> picked(Settings<ReservationSetting> settings, Booking terms, @Nullable Booking old) {
        BitSet busy = busy(terms);
        BitSet own = old == null ? new BitSet() : old.nodes;
        List<Integer> candidates = candidates(settings, terms);
        if (!settings.has(QUEUE) && !settings.has(FEATURES)) {
            DemoQueue usual = old == null || old.touched.isEmpty()
                    ? site.layout().preferred().orElse(DemoQueue.COMPUTE)
                    : site.layout().queue(old.touched.nextSetBit(0));
            candidates.removeIf(node ->
                    !own.get(node) && !site.layout().hosts().get(node).queues().contains(usual.word()));
        }
        candidates.removeIf(node -> tasksOn(settings, node) == 0);
        candidates.sort(Comparator.comparingInt(node -> own.get(node) ? 0 : busy.get(node) ? 2 : 1));
        long wanted = settings.number(NODES).orElse(0L);
        for (int count = 1; count <= candidates.size(); count++) {
            if ((wanted == 0 || count == wanted) && holdsTasks(settings, candidates.subList(0, count))) {
                return candidates.subList(0, count);
            }
        }
        throw Fault.failed(
                wanted > 0 && wanted <= candidates.size()
                        ? "Its tasks do not fit on its nodes."
                        : "It needs more than the " + Words.count(candidates.size(), "suitable node")
                                + " in service and not reserved then.");
    }

    /** The last first, since jobs fill the machine from its first node. */
    private List<Integer> candidates(Settings<ReservationSetting> settings, Booking terms) {
        BitSet free = suitable(settings);
        bookings.all().stream().filter(terms::rivals).forEach(other -> free.andNot(other.nodes));
        return new ArrayList<>(
                free.stream().filter(simulation::inService).boxed().toList().reversed());
    }

    private BitSet suitable(Settings<ReservationSetting> settings) {
        BitSet suitable = site.layout().nodesWith(settings.list(FEATURES));
        settings.text(QUEUE)
                .flatMap(site.layout()::everNamed)
                .ifPresent(queue -> suitable.and(site.layout().machine().nodesOf(queue.index())));
        return suitable;
    }

    private boolean holdsTasks(Settings<ReservationSetting> settings, List<Integer> nodes) {
        return !settings.has(TASKS)
                || nodes.stream().mapToLong(node -> tasksOn(settings, node)).sum()
                        >= settings.number(TASKS).orElseThrow();
    }

    private long tasksOn(Settings<ReservationSetting> settings, int node) {
        Amounts installed = site.layout().hosts().get(node).installed();
        return Math.min(
                installed.cores() / settings.number(TASK_CORES).orElse(1L),
                installed.memoryBytes() / settings.number(TASK_MEMORY).orElse(1L));
    }

    /** The nodes on which a job would be in its way. */
    private BitSet busy(Booking terms) {
        BitSet busy = new BitSet();
        for (DemoJob job : roster.all()) {
            if (outlasts(job, terms)) {
                Arrays.stream(job.run().nodes()).forEach(busy::set);
            }
        }
        return busy;
    }

    private boolean collides(Booking booking, DemoJob job) {
        return booking.shared(job) > 0 && outlasts(job, booking);
    }

    private boolean outlasts(DemoJob job, Booking booking) {
        long now = simulation.now();
        return job.run().started() && booking.schedule.overlaps(now, job.latestEnd(now)) && !booking.admits(job);
    }
}
