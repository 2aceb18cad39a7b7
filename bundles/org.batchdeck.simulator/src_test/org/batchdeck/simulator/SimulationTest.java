package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.batchdeck.connector.policy.PolicyModel;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private static final Amounts CORE = new Amounts(1, 0, 0);

    private final List<SimulatedJob> jobs = new ArrayList<>();
    private final NavigableMap<Long, Runnable> script = new TreeMap<>();
    private Simulation simulation = new Simulation(Machine.uniform(2, CORE), PolicyModel.USUAL, Priority.AGE, 0);

    @Test
    void aJobMayTakeWhatEndsAtTheInstantOfItsArrival() {
        script.put(0L, () -> submit(2, 10));
        script.put(10L, () -> submit(2, 10));

        assertThat(starts()).containsExactly(0L, 10L);
    }

    @Test
    void aHeadStartCountsAsWaiting() {
        script.put(0L, () -> submit(2, 100));
        script.put(1L, () -> submit(2, 10));
        script.put(30L, () -> jobs.add(simulation.submit(new JobSpec(0, 2, CORE, 10, 10, 60))));

        assertThat(starts()).containsExactly(0L, 110L, 100L);
    }

    @Test
    void aHeldJobWaitsForItsRelease() {
        script.put(0L, () -> simulation.hold(submit(1, 10)));
        script.put(50L, () -> simulation.release(jobs.getFirst()));

        assertThat(starts()).containsExactly(50L);
    }

    @Test
    void aSuspendedJobKeepsItsNodesAndLosesNoRunTime() {
        script.put(0L, () -> submit(2, 10));
        script.put(1L, () -> submit(1, 10));
        script.put(4L, () -> simulation.suspend(jobs.getFirst()));
        script.put(24L, () -> simulation.resume(jobs.getFirst()));

        assertThat(starts()).containsExactly(0L, 30L);
        assertThat(jobs.getFirst().runSeconds(99)).isEqualTo(10);
    }

    @Test
    void aJobThatNeedsANodeOutOfServiceHoldsNobodyUp() {
        script.put(0L, () -> simulation.setInService(0, false));
        script.put(1L, () -> submit(2, 10));
        script.put(2L, () -> submit(1, 20));
        script.put(90L, () -> simulation.setInService(0, true));

        assertThat(starts()).containsExactly(90L, 2L);
        assertThat(jobs.getLast().nodes()).containsExactly(1);
    }

    @Test
    void queuesWithNoNodeInCommonEachHaveAReservation() {
        Machine machine = new Machine(List.of(CORE, CORE), List.of(List.of(0), List.of(1)));
        simulation = new Simulation(machine, PolicyModel.USUAL, Priority.SUBMIT_ORDER, 0);
        script.put(
                0L,
                () -> IntStream.of(0, 0, 1, 1)
                        .forEach(queue -> jobs.add(simulation.submit(new JobSpec(queue, 1, CORE, 60 + queue, 10, 0)))));
        script.put(
                5L, () -> assertThat(simulation.reservations()).isEqualTo(Map.of(jobs.get(1), 60L, jobs.get(3), 61L)));

        assertThat(starts()).containsExactly(0L, 10L, 0L, 10L);
    }

    @Test
    void aJobThatCouldNeverRunIsRefused() {
        assertThatThrownBy(() -> submit(3, 10)).isInstanceOf(IllegalArgumentException.class);
    }

    private SimulatedJob submit(int nodes, long seconds) {
        jobs.add(simulation.submit(new JobSpec(0, nodes, CORE, seconds, seconds, 0)));
        return jobs.getLast();
    }

    private List<Long> starts() {
        simulation.runUntil(Simulation.NEVER, new Scenario() {
            @Override
            public long next() {
                return script.isEmpty() ? Simulation.NEVER : script.firstKey();
            }

            @Override
            public void act(Simulation acted) {
                script.pollFirstEntry().getValue().run();
            }

            @Override
            public void finished(SimulatedJob job) {}
        });
        return jobs.stream().map(SimulatedJob::start).toList();
    }
}
