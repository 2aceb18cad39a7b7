package org.batchdeck.simulator.trial;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.BackfillSettings;
import org.batchdeck.connector.policy.Policy;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.internal.life.Schemas;
import org.batchdeck.simulator.priority.Ranking;
import org.jspecify.annotations.Nullable;

/**
 * A run that is taken iteration by iteration, and looked at as a cluster is. An iteration is an instant at which
 * something happens; number 0 is the start of the period. For one thread at a time.
 */
public final class Exhibit {
    private final TrialSetup setup;
    private final TrialRun run;
    private final Simulation simulation;
    private final List<SimulatedJob> ended = new ArrayList<>();
    private final ShownJobs jobs;
    private final ShownMachine machine;
    private long iteration;

    public Exhibit(TrialSetup setup) {
        this.setup = setup;
        run = new TrialRun(setup, true);
        simulation = run.simulation();
        jobs = new ShownJobs(setup.plant());
        machine = new ShownMachine(setup.plant(), run.queues());
        run.arrivals().tell(ended::add);
        run.advance(setup.workload().from());
    }

    /** Those of the simulator's own settings, in which its snapshots give the policy. */
    public static List<Schema> schemas() {
        return Schemas.ALL;
    }

    public Instant now() {
        return Instant.ofEpochSecond(simulation.now());
    }

    public long iteration() {
        return iteration;
    }

    /** Whether nothing more will happen. */
    public boolean isOver() {
        return simulation.next(run.arrivals()) == Simulation.NEVER;
    }

    /** Goes on until this time, this iteration or the end, whichever comes first. */
    public void advance(Instant until, long lastIteration) {
        while (iteration < lastIteration && !isOver()) {
            TrialRun.stopIfCancelled();
            long next = simulation.next(run.arrivals());
            simulation.runUntil(Math.min(next, until.getEpochSecond()), run.arrivals());
            if (next > until.getEpochSecond()) {
                return;
            }
            iteration++;
        }
    }

    public Snapshot snapshot(Set<Part<?>> parts) {
        long now = simulation.now();
        List<SimulatedJob> live = run.arrivals().live();
        Plant.Rules rules = setup.plant().rules();
        Ranking ranking = (Ranking) run.priority();
        Snapshot all = with(Snapshot.EMPTY, parts, Part.JOBS, () -> jobs.live(live, simulation, ranking));
        all = with(all, parts, Part.NODES, () -> machine.nodes(live, now));
        all = with(all, parts, Part.QUEUES, machine::queues);
        all = with(all, parts, Part.RESERVATIONS, () -> machine.reservations(now));
        all = with(all, parts, Part.CREDENTIALS, rules::credentials);
        all = with(all, parts, Part.LIMITS, rules::limits);
        all = with(all, parts, Part.LICENSES, List::of);
        all = with(all, parts, Part.POLICY, () -> new Policy(setup.policy().values(), Map.of()));
        all = with(all, parts, Part.SHARES, () -> ranking.shares(now));
        all = with(
                all,
                parts,
                Part.PRIORITIES,
                () -> live.stream()
                        .filter(job -> !job.started())
                        .map(job -> ranking.explain(job, TrialRun.recordOf(job).id(), now))
                        .toList());
        all = with(
                all,
                parts,
                Part.SCHEDULER,
                () -> new Scheduler(
                        "Batchdeck simulator",
                        null,
                        null,
                        null,
                        null,
                        "backfill " + setup.policy().text(BackfillSettings.BACKFILL),
                        "simulated",
                        true));
        all = with(all, parts, Part.IDENTITY, () -> new Identity(Home.person(), null, null, null, null));
        for (Part<?> part : parts) {
            if (all.reading(part).isEmpty()) {
                all = all.with(part, Reading.failed("A simulation has no " + part.name() + " to show.", now()));
            }
        }
        return all;
    }

    /** As {@link Session#history}. What ended before the period was only there to warm it up. */
    public Session.Collected history(@Nullable Instant since, Consumer<Attempt> sink) {
        long from = Math.max(setup.workload().from(), since == null ? Long.MIN_VALUE : since.getEpochSecond());
        Stream.concat(
                        ended.reversed().stream().takeWhile(job -> job.end() >= from),
                        run.arrivals().live().stream().filter(SimulatedJob::started))
                .forEach(job -> sink.accept(jobs.attempt(job, simulation.now())));
        return new Session.Collected(
                Instant.ofEpochSecond(from), now(), setup.plant().cores());
    }

    private <T> Snapshot with(Snapshot snapshot, Set<Part<?>> wanted, Part<T> part, Supplier<T> value) {
        return wanted.contains(part) ? snapshot.with(part, Reading.of(value.get(), now())) : snapshot;
    }
}
