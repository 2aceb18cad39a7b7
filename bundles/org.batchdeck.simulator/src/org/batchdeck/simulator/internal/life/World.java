package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.simulator.Backfill;
import org.batchdeck.simulator.Priority;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Agenda.Event;
import org.batchdeck.simulator.internal.site.Dice;
import org.batchdeck.simulator.internal.site.Site;
import org.jspecify.annotations.Nullable;

/** The demo cluster at one moment of one era. It only moves forward, and is for one thread. */
public final class World implements Scenario {
    private final Simulation simulation;
    private final Agenda agenda = new Agenda();
    private final Roster roster;
    private final Submitters submitters;
    private final Incidents incidents;
    private final Controls controls;
    private final Dice dice;
    private int obeyed;
    private @Nullable Runnable ordered;

    private World(Site site, Era era, Dice dice) {
        this.dice = dice;
        simulation = new Simulation(site.machine(), Priority.AGE, Backfill.FIRST_FIT, era.from());
        roster = new Roster(site, simulation, agenda);
        submitters = new Submitters(site, era, simulation, roster, agenda);
        incidents = new Incidents(simulation, roster, agenda);
        controls = new Controls(site, simulation, roster, agenda);
    }

    /** The empty machine with which an era begins. */
    public static World begin(Site site, Era era) {
        World world = new World(site, era, Dice.of(site.seed(), era.from(), -2));
        world.agenda.add(era.from() + 1, Event.IMPULSE, 0);
        world.agenda.add(era.until(), Event.MAINTENANCE, 0);
        world.incidents.begin(world.dice);
        return world;
    }

    /** Goes on where a written world of the same site and era was. */
    public static World read(Site site, Era era, DataInput in) throws IOException {
        World world = new World(site, era, new Dice(in.readLong()));
        world.obeyed = in.readInt();
        world.roster.read(in);
        world.agenda.read(in);
        world.submitters.read(in);
        world.incidents.read(in);
        return world;
    }

    public void write(DataOutput out) throws IOException {
        out.writeLong(dice.state());
        out.writeInt(obeyed);
        roster.write(out);
        agenda.write(out);
        submitters.write(out);
        incidents.write(out);
    }

    public long now() {
        return simulation.now();
    }

    public void runUntil(long time, Ledger ledger) {
        roster.reportTo(ledger);
        simulation.runUntil(time, this);
    }

    /**
     * Runs on to the order's second and through it, and then carries the order out.
     *
     * @return a line for each job that was refused
     */
    public List<String> obey(Order order, Ledger ledger) {
        runUntil(order.time(), ledger);
        List<String> refusals = new ArrayList<>();
        ordered = () -> refusals.addAll(controls.carryOut(order));
        runUntil(order.time(), ledger);
        obeyed++;
        return refusals;
    }

    /** How many orders it has had. */
    public int obeyed() {
        return obeyed;
    }

    /** Those that have not ended, in the order of submission. */
    public List<DemoJob> jobs() {
        return roster.all();
    }

    public Optional<Outage> outage(int node) {
        return incidents.outage(node);
    }

    /** See {@link Simulation#reservations}. */
    public Map<SimulatedJob, Long> reservations() {
        return simulation.reservations();
    }

    @Override
    public long next() {
        return ordered == null ? agenda.next() : now();
    }

    @Override
    public void act(Simulation acted) {
        if (ordered != null) {
            ordered.run();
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
                case REPAIR -> incidents.repair((int) subject);
                case MAINTENANCE -> {
                    roster.all().reversed().forEach(this::cancel);
                    agenda.clear();
                }
            }
        }
    }

    @Override
    public void finished(SimulatedJob run) {
        DemoJob job = roster.find(run.id()).orElseThrow();
        roster.end(job, job.fate().state());
    }

    private void cancel(DemoJob job) {
        roster.end(job, JobState.CANCELLED);
    }
}
