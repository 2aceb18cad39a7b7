package org.batchdeck.simulator.trial;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Sanction;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;
import org.batchdeck.simulator.Zoning;

/** A live queue that runs empty: nothing arrives, and jobs only become eligible. */
final class Drain implements Scenario, Zoning {
    private final Simulation simulation;
    private final Admission admission;
    private final Territory territory;
    private final Prerequisites prerequisites;
    private final TreeMap<Long, List<Runnable>> agenda = new TreeMap<>();

    Drain(Simulation simulation, Admission admission, Territory territory, Prerequisites prerequisites) {
        this.simulation = simulation;
        this.admission = admission;
        this.territory = territory;
        this.prerequisites = prerequisites;
        admission.begin();
        territory.edges().filter(time -> time > simulation.now()).forEach(time -> at(time, simulation::rezone));
    }

    static Candidate candidateOf(SimulatedJob job) {
        return Objects.requireNonNull(Entrant.of(job).candidate);
    }

    SimulatedJob enter(Candidate one, JobSpec spec, long eligible) {
        SimulatedJob job = simulation.accept(spec, one.record.submit(), eligible);
        job.attach(Objects.requireNonNull(one.entrant));
        return job;
    }

    /** Makes a job eligible then. */
    void release(Candidate one, long time) {
        at(time, () -> enter(one, Objects.requireNonNull(one.entrant).spec, simulation.now()));
    }

    /** Also for a running job that holds none of the machine. */
    void ends(Candidate one, long time) {
        at(time, () -> free(prerequisites.freedBy(one, false)));
    }

    @Override
    public long next() {
        return agenda.isEmpty() ? Simulation.NEVER : agenda.firstKey();
    }

    @Override
    public void act(Simulation unused) {
        while (next() <= simulation.now()) {
            agenda.pollFirstEntry().getValue().forEach(Runnable::run);
        }
    }

    @Override
    public void finished(SimulatedJob job) {
        leave(job);
        ends(candidateOf(job), simulation.now());
    }

    @Override
    public void sanctioned(Simulation unused, SimulatedJob job, Sanction sanction) {
        if (sanction.action() == Sanction.Action.REQUEUE) {
            leave(job);
        }
        Scenario.super.sanctioned(simulation, job, sanction);
    }

    @Override
    public long starts(SimulatedJob job) {
        Candidate one = candidateOf(job);
        if (one.waits() && one.start == Simulation.NEVER) {
            one.start = simulation.now();
            one.nodes = job.nodes();
            free(prerequisites.freedBy(one, true));
        }
        return admission.starts(job);
    }

    @Override
    public BitSet barred(SimulatedJob job, long from, long until) {
        return territory.barred(candidateOf(job), from, until);
    }

    @Override
    public boolean admits(SimulatedJob job) {
        return admission.admits(job);
    }

    @Override
    public boolean defers(SimulatedJob job) {
        return admission.defers(job);
    }

    @Override
    public long tier(int queue) {
        return admission.tier(queue);
    }

    @Override
    public boolean preempts(String qos, String other) {
        return admission.preempts(qos, other);
    }

    private void leave(SimulatedJob job) {
        if (job.started() && admission.ended(job)) {
            at(simulation.now(), simulation::rezone);
        }
    }

    private void free(List<Candidate> freed) {
        freed.forEach(one -> release(one, Math.max(simulation.now(), one.record.eligible())));
    }

    private void at(long time, Runnable action) {
        agenda.computeIfAbsent(time, key -> new ArrayList<>()).add(action);
    }
}
