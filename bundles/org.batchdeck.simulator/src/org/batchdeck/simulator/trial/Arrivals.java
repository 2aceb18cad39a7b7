package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.batchdeck.simulator.Sanction;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;

/** Submits a workload's jobs, at their own pace or to hold a queue depth, and notes how each was served. */
final class Arrivals implements Scenario {
    private static final int JOBS_PER_CHECK = 256;

    private final Simulation simulation;
    private final Admission admission;
    private final List<Entrant> entrants;
    private final long from;
    private final long depth;
    private final TreeSet<Long> openings = new TreeSet<>();
    private final List<SimulatedJob> live = new ArrayList<>();
    private final List<Served> served = new ArrayList<>();
    private Consumer<SimulatedJob> listener = job -> {};
    private Runnable beginning;
    private int next;
    private long submitted;
    private boolean freed;
    private long preemptions;
    private long cancelled;

    /**
     * @param entrants by their arrival
     * @param beginning runs once, as the period begins
     */
    Arrivals(Simulation simulation, Admission admission, List<Entrant> entrants, TrialSetup setup, Runnable beginning) {
        this.beginning = beginning;
        this.simulation = simulation;
        this.admission = admission;
        this.entrants = entrants;
        from = setup.workload().from();
        depth = setup.settings().number(TrialSetting.QUEUE_DEPTH).orElse(0L);
        openings.add(from);
        setup.plant().rules().closures().forEach(closure -> openings.add(Math.max(from, closure.to())));
    }

    /** The jobs that have arrived and not ended. */
    List<SimulatedJob> live() {
        live.removeIf(job -> job.phase() == SimulatedJob.Phase.ENDED);
        return live;
    }

    /** It hears of each attempt that ran, as it ends. */
    void tell(Consumer<SimulatedJob> ended) {
        listener = ended;
    }

    List<Served> served() {
        return served;
    }

    long preemptions() {
        return preemptions;
    }

    long cancelled() {
        return cancelled;
    }

    /** How many have arrived and not started. */
    long waiting() {
        return submitted - admission.starts();
    }

    /** No more jobs arrive. It gives those that would have. */
    List<Entrant> close() {
        List<Entrant> rest = entrants.subList(next, entrants.size());
        next = entrants.size();
        return rest;
    }

    double done() {
        return Math.min(1, (double) served.size() / Math.max(1, entrants.size()));
    }

    @Override
    public long next() {
        return freed
                ? simulation.now()
                : Math.min(nextArrival(), openings.isEmpty() ? Simulation.NEVER : openings.first());
    }

    @Override
    public void act(Simulation unused) {
        long now = simulation.now();
        if (freed || (!openings.isEmpty() && openings.first() <= now)) {
            freed = false;
            openings.headSet(now, true).clear();
            if (now >= from) {
                admission.begin();
                beginning.run();
                beginning = () -> {};
            }
            simulation.rezone();
        }
        while (nextArrival() <= now) {
            Entrant entrant = entrants.get(next++);
            if (isPaced(entrant)) {
                entrant.submit = now;
                entrant.arrival = now;
            }
            enter(simulation.accept(entrant.spec), entrant);
            if (next % JOBS_PER_CHECK == 0) {
                TrialRun.stopIfCancelled();
            }
        }
    }

    @Override
    public void finished(SimulatedJob job) {
        note(job, true);
    }

    @Override
    public void sanctioned(Simulation unused, SimulatedJob job, Sanction sanction) {
        preemptions +=
                sanction.cause() == Sanction.Cause.PREEMPTION && sanction.action() != Sanction.Action.NOTIFY ? 1 : 0;
        if (sanction.action() == Sanction.Action.CANCEL) {
            cancelled++;
            note(job, true);
        } else if (sanction.action() == Sanction.Action.REQUEUE) {
            note(job, false);
            enter(simulation.requeue(job), Entrant.of(job));
        }
    }

    private void enter(SimulatedJob job, Entrant entrant) {
        job.attach(entrant);
        live.add(job);
        submitted++;
    }

    /** A job's wait lasts from its first submission to its last start, so that a requeue shows in it. */
    private void note(SimulatedJob job, boolean last) {
        Entrant entrant = Entrant.of(job);
        if (job.started()) {
            freed |= admission.ended(job);
            listener.accept(job);
            long late = Math.clamp(job.runSeconds(job.end()) - entrant.spec.duration(), 0, entrant.unnoticed);
            served.add(new Served(
                    entrant.job,
                    last ? entrant.submit : job.start(),
                    last ? entrant.arrival : job.start(),
                    job.start(),
                    job.end() - late,
                    job.runSeconds(job.end()) - late,
                    job.backfilled(),
                    last));
        }
    }

    private boolean isPaced(Entrant entrant) {
        return depth > 0 && entrant.arrival >= from;
    }

    private long nextArrival() {
        if (next == entrants.size()) {
            return Simulation.NEVER;
        }
        Entrant entrant = entrants.get(next);
        if (!isPaced(entrant)) {
            return entrant.arrival;
        }
        return submitted - admission.starts() < depth ? Math.max(from, simulation.now()) : Simulation.NEVER;
    }
}
