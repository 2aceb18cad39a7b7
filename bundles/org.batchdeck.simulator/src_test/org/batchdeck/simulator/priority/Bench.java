package org.batchdeck.simulator.priority;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.JobSpec;
import org.batchdeck.simulator.Machine;
import org.batchdeck.simulator.Owner;
import org.batchdeck.simulator.Scenario;
import org.batchdeck.simulator.SimulatedJob;
import org.batchdeck.simulator.Simulation;

/** A simulation that a test drives by hand. */
final class Bench implements Scenario {
    static final long MIB = 1 << 20;

    final Ranking ranking;
    final Simulation simulation;
    private long due = Simulation.NEVER;

    /** @param settings such as {@code priority=moab qos-weight=2} */
    Bench(String settings, Community community, Machine machine, Particulars particulars) {
        PolicyModel policy = new PolicyModel(values(settings), List.of());
        ranking = new Ranking(policy, community, machine, particulars, 0);
        simulation = new Simulation(machine, policy, ranking, 0);
    }

    Bench(String settings, Community community, Machine machine) {
        this(settings, community, machine, Particulars.NONE);
    }

    static Map<String, String> values(String pairs) {
        return Stream.of(pairs.strip().split("\\s+"))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }

    static Credential credential(String kind, String name, String parent, String settings) {
        return new Credential(kind, name, parent.isEmpty() ? List.of() : List.of(parent), values(settings));
    }

    static Community community(Credential... credentials) {
        return Community.of(List.of(credentials), Map.of(), List.of("batch"), List.of());
    }

    static JobSpec job(String user, String account, int cores, long seconds) {
        return new JobSpec(0, 1, new Amounts(cores, 0, 0), seconds, seconds, 0)
                .withOwner(new Owner(user, "staff", account, "normal"));
    }

    /** It starts now, if there is room. */
    SimulatedJob submit(JobSpec spec) {
        SimulatedJob job = simulation.accept(spec);
        due = simulation.now();
        runUntil(due);
        return job;
    }

    void runUntil(long time) {
        simulation.runUntil(time, this);
    }

    JobPriority explain(SimulatedJob job) {
        return ranking.explain(job, "1", simulation.now());
    }

    Map<String, Double> values(SimulatedJob job) {
        return explain(job).terms().stream().collect(Collectors.toMap(JobPriority.Term::name, JobPriority.Term::value));
    }

    Share share(String name) {
        return ranking.shares(simulation.now()).stream()
                .filter(one -> one.holder().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public long next() {
        return due;
    }

    @Override
    public void act(Simulation acted) {
        due = Simulation.NEVER;
    }

    @Override
    public void finished(SimulatedJob job) {}
}
