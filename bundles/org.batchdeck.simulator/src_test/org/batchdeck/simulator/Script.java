package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.policy.PolicyModel;
import org.batchdeck.connector.setting.Setting;

/** A scenario that a test writes down, and what came of it. */
final class Script implements Scenario {
    final Simulation simulation;
    /** The first attempts, in the order in which they were written down. */
    final List<SimulatedJob> jobs = new ArrayList<>();

    final List<SimulatedJob> ended = new ArrayList<>();
    /** Such as "10 job 0 REQUEUE PREEMPTION". */
    final List<String> heard = new ArrayList<>();

    private final NavigableMap<Long, List<Runnable>> steps = new TreeMap<>();

    Script(Machine machine, String settings) {
        simulation = new Simulation(machine, policy(settings), Priority.AGE, 0);
    }

    /** From words such as backfill=none. */
    static PolicyModel policy(String settings) {
        Map<String, String> values = Arrays.stream(settings.split(" +"))
                .filter(pair -> !pair.isEmpty())
                .map(pair -> pair.split("="))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        assertThat(PolicyModel.SETTINGS.stream().map(Setting::id)).containsAll(values.keySet());
        return new PolicyModel(values, List.of());
    }

    static Machine nodes(int count, int cores) {
        return Machine.uniform(count, new Amounts(cores, 100, 0));
    }

    /** One that runs to its limit. */
    static JobSpec job(int nodes, int cores, long seconds) {
        return new JobSpec(0, nodes, new Amounts(cores, 0, 0), seconds, seconds, 0);
    }

    Script at(long time, Runnable step) {
        steps.computeIfAbsent(time, key -> new ArrayList<>()).add(step);
        return this;
    }

    Script at(long time, JobSpec... specs) {
        return at(time, () -> Arrays.stream(specs).map(simulation::submit).forEach(jobs::add));
    }

    Script until(long time) {
        simulation.runUntil(time, this);
        return this;
    }

    /** Runs to the end; -1 for a job that never starts. */
    String starts() {
        return until(Simulation.NEVER).jobs.stream()
                .map(job -> job.started() ? Long.toString(job.start()) : "-1")
                .collect(Collectors.joining(" "));
    }

    /** Runs to the end. */
    String nodesOfLast() {
        return Arrays.stream(until(Simulation.NEVER).jobs.getLast().nodes())
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }

    @Override
    public long next() {
        return steps.isEmpty() ? Simulation.NEVER : steps.firstKey();
    }

    @Override
    public void act(Simulation acted) {
        steps.pollFirstEntry().getValue().forEach(Runnable::run);
    }

    @Override
    public void finished(SimulatedJob job) {
        ended.add(job);
    }

    @Override
    public void sanctioned(Simulation acted, SimulatedJob job, Sanction sanction) {
        heard.add(acted.now() + " job " + job.id() + " " + sanction.action() + " " + sanction.cause());
        Scenario.super.sanctioned(acted, job, sanction);
    }
}
