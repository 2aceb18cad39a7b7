package org.batchdeck.simulator.internal.life;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.policy.PolicyKind;
import org.batchdeck.connector.text.Words;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Sanction;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** The demo cluster at one moment of one era. It only moves forward, and is for one thread. */
public final class World implements Scenario {
    private static final String DOWN =
            "The controller is shut down. It starts again within " + Controllers.RESTART_SECONDS + " seconds.";

    private final Site site;
    private final Era era;
    private final Ranks ranks;
    private final Simulation simulation;
    private final Agenda agenda = new Agenda();
    private final Roster roster;
    private final Submitters submitters;
    private final Incidents incidents;
    private final Controls controls;
    private final Bookings bookings;
    private final BookingDesk desk;
    private final Fleet fleet;
    private final Controllers controllers;
    private final Placement placement;
    private final EditDesk edits;
    private final Dice dice;
    private int obeyed;
    private @Nullable Runnable ordered;

    private World(Site twin, Era era, Dice dice) {
        site = twin.afresh();
        this.era = era;
        this.dice = dice;
        ranks = new Ranks(site, era.from());
        simulation = ranks.simulation();
        roster = new Roster(site, simulation, agenda);
        controllers = new Controllers(simulation, agenda);
        submitters = new Submitters(site, era, simulation, roster, agenda, controllers);
        bookings = new Bookings(site, era, simulation, roster);
        desk = new BookingDesk(site, simulation, roster, bookings);
        fleet = new Fleet(site, simulation, roster, agenda, desk);
        placement = new Placement(site, roster, bookings, controllers, simulation);
        incidents = new Incidents(simulation, roster, agenda, bookings, fleet);
        controls = new Controls(site, simulation, roster, agenda, bookings, ranks);
        edits = new EditDesk(
                Map.of(
                        Equipment.NODE.id(),
                        new NodeRegister(site, roster, bookings),
                        Equipment.QUEUE.id(),
                        new QueueRegister(site, roster),
                        Equipment.SCHEDULER.id(),
                        new SchedulerRegister(site),
                        PolicyKind.POLICY.id(),
                        new PolicyRegister(site),
                        Credential.USER,
                        new CredentialRegister(Credential.USER, site),
                        Credential.GROUP,
                        new CredentialRegister(Credential.GROUP, site),
                        Credential.ACCOUNT,
                        new CredentialRegister(Credential.ACCOUNT, site),
                        Credential.QOS,
                        new CredentialRegister(Credential.QOS, site)),
                this::refit);
        simulation.zone(placement);
        roster.afterEachEnd(bookings::dropSpent);
    }

    /** The empty machine with which an era begins. */
    public static World begin(Site site, Era era) {
        World world = new World(site, era, Dice.of(site.seed(), era.from(), -2));
        world.agenda.add(era.from() + 1, Event.IMPULSE, 0);
        world.agenda.add(era.until(), Event.MAINTENANCE, 0);
        world.incidents.begin(world.dice);
        if (era.until() == Simulation.NEVER) {
            world.agenda.add(era.from(), Event.PLANNING, 0);
        }
        return world;
    }

    /** Goes on where a written world of the same site and era was. */
    public static World read(Site site, Era era, DataInput in) throws IOException {
        World world = new World(site, era, new Dice(in.readLong()));
        world.obeyed = in.readInt();
        if (world.edits.read(in)) {
            world.simulation.refit(world.site.layout().machine());
            world.ranks.review();
        }
        world.roster.read(in);
        world.agenda.read(in);
        world.submitters.read(in);
        world.fleet.read(in);
        world.controllers.read(in);
        world.bookings.read(in);
        world.placement.review();
        return world;
    }

    public void write(DataOutput out) throws IOException {
        ranks.settle();
        out.writeLong(dice.state());
        out.writeInt(obeyed);
        edits.write(out);
        roster.write(out);
        agenda.write(out);
        submitters.write(out);
        fleet.write(out);
        controllers.write(out);
        bookings.write(out);
    }

    /** One to try things on. */
    public World copy() {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            write(new DataOutputStream(bytes));
            return read(site, era, new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long now() {
        return simulation.now();
    }

    public void runUntil(long time, Ledger ledger) {
        roster.reportTo(ledger);
        simulation.runUntil(time, this);
    }

    /** Runs on to the order's second and through it, and then carries the order out. */
    public Order.Answer obey(Order order, Ledger ledger) {
        runUntil(order.time(), ledger);
        List<Order.Answer> answer = new ArrayList<>();
        ordered = () -> answer.add(carryOut(order));
        runUntil(order.time(), ledger);
        obeyed++;
        return answer.getFirst();
    }

    public Ranks ranks() {
        return ranks;
    }

    public Bookings bookings() {
        return bookings;
    }

    /** How many orders it has had. */
    public int obeyed() {
        return obeyed;
    }

    /** Those that have not ended, in the order of submission. */
    public List<DemoJob> jobs() {
        return roster.all();
    }

    public Site site() {
        return site;
    }

    public Condition condition(int node) {
        return fleet.of(node);
    }

    public Controllers controllers() {
        return controllers;
    }

    /** The reason, if maintenance keeps the node out of service now. */
    public Optional<String> maintenance(int node) {
        return now() >= era.until() ? Optional.of("Maintenance") : bookings.maintenance(node);
    }

    /** What keeps an eligible job from starting now, other than a lack of room, in the word that operators know; else null. */
    public @Nullable String hindrance(DemoJob job) {
        return placement.hindrance(job, now());
    }

    /** Whether the policy, or its credentials' access, hard limits or cap keep a waiting job from starting. */
    public boolean blocks(DemoJob job) {
        return simulation.hindrance(job.run()) != null || !job.policy.admits(job, now());
    }

    public List<Limit> limits() {
        return roster.policies().limits();
    }

    /** See {@link Simulation#reservations}. */
    public Map<SimulatedJob, Long> reservations() {
        return simulation.reservations();
    }

    @Override
    public long next() {
        return ordered == null ? Math.min(agenda.next(), bookings.nextEdge()) : now();
    }

    @Override
    public void act(Simulation acted) {
        if (bookings.nextEdge() <= now()) {
            bookings.turn();
        }
        if (ordered != null) {
            ordered.run();
            roster.policies().review(roster.all());
            placement.review();
            ordered = null;
        }
        while (agenda.next() <= now()) {
            Agenda.Entry entry = agenda.take();
            long subject = entry.subject();
            switch (entry.event()) {
                case IMPULSE -> submitters.impulse(dice);
                case INCIDENT -> incidents.happen((int) subject, dice);
                case RELEASE -> roster.find(subject).ifPresent(roster::release);
                case ABANDON ->
                    roster.find(subject).filter(job -> !job.run().started()).ifPresent(this::cancel);
                case RESUME -> roster.find(subject).ifPresent(job -> simulation.resume(job.run()));
                case REPAIR -> fleet.repair((int) subject);
                case BOOT -> fleet.booted((int) subject);
                case RESTART -> controllers.restart((int) subject);
                case BEGIN -> roster.gates().review(subject);
                case PLANNING -> new Planners(era, desk, agenda).plan(now());
                case MAINTENANCE -> {
                    roster.all().reversed().forEach(this::cancel);
                    IntStream.range(0, site.layout().hosts().size()).forEach(fleet::repair);
                    agenda.clear();
                }
            }
        }
    }

    @Override
    public void finished(SimulatedJob run) {
        DemoJob job = roster.get(run);
        roster.end(job, job.fate().state());
    }

    @Override
    public void sanctioned(Simulation acted, SimulatedJob run, Sanction sanction) {
        roster.sanctioned(roster.get(run), sanction);
    }

    private void refit() {
        Machine machine = site.layout().machine();
        simulation.refit(machine);
        ranks.review();
        bookings.all().forEach(booking -> booking.findQueues(machine));
        fleet.expectNew();
    }

    private void cancel(DemoJob job) {
        roster.end(job, JobState.CANCELLED);
    }

    private Order.Answer carryOut(Order order) {
        try {
            for (SchedulerAction.Verb verb : SchedulerAction.Verb.values()) {
                if (order.command().equals(Order.command(verb))) {
                    Rules.require(controllers.isUp() || verb == SchedulerAction.Verb.TAKE_OVER, DOWN);
                    String host = order.only("host");
                    return order.forEach(name -> controllers.carryOut(verb, host));
                }
            }
            Rules.require(controllers.isUp(), DOWN);
            for (NodeVerb verb : NodeVerb.values()) {
                if (order.command().equals(Order.command(verb))) {
                    String reason = order.only("reason");
                    return order.forEach(
                            name -> fleet.carryOut(verb, site.layout().node(name), reason));
                }
            }
            for (Schema schema : Schemas.ALL) {
                for (EditAction.Verb verb : EditAction.Verb.values()) {
                    if (order.command().equals(Order.command(verb, schema))) {
                        return edits.carryOut(schema, verb, order);
                    }
                }
            }
            if (order.command().equals(Order.CAP)) {
                String seconds = order.only(Order.CAP_OPTION);
                Long cap = seconds.isEmpty() ? null : Controls.number(seconds);
                Rules.require(cap == null || cap >= 0, "A cap cannot be below 0.");
                return order.forEach(
                        account -> roster.policies().cap(Rules.known(site, Credential.ACCOUNT, account), cap));
            }
            if (order.command().equals(Order.RERUN)) {
                Rules.require(order.options().isEmpty(), "It takes no options.");
                return order.forEach(roster::rerun);
            }
            if (order.command().equals(Order.SUBMIT)) {
                Rules.require(order.ids().isEmpty(), "Give the script as --script=PATH.");
                SubmitDesk submits = new SubmitDesk(site, simulation, roster, bookings, submitters);
                return new Order.Answer(submits.submit(order.settings(JobSetting.class)), Map.of());
            }
            for (ReservationAction.Verb verb : ReservationAction.Verb.values()) {
                if (order.command().equals(Order.command(verb))) {
                    if (verb == ReservationAction.Verb.CREATE) {
                        Rules.requireMayReserve(site);
                    }
                    return order.forEach(name -> desk.carryOut(verb, name, order.settings(ReservationSetting.class)));
                }
            }
            return controls.carryOut(Words.choose("demo command", order.command(), JobVerb.class), order);
        } catch (Fault fault) {
            return new Order.Answer(null, Map.of("", fault.sentence()));
        }
    }
}
