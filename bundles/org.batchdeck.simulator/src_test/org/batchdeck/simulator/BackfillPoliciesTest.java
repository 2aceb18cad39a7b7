package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.simulator.Script.job;
import static org.batchdeck.simulator.Script.nodes;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackfillPoliciesTest {
    /** Six of ten cores are free until 100, when the second job needs all. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "backfill=none | 0 100 110 110 170 170",
                "backfill=first-fit | 0 100 0 110 110 150",
                "backfill=shortest-first | 0 100 110 40 0 0",
                "backfill=best-fit | 0 100 110 0 60 60",
                "backfill=best-fit backfill-metric=seconds | 0 100 0 110 110 150",
                "backfill=greedy | 0 100 110 40 0 0",
                "backfill=shortest-first backfill-depth=3 | 0 100 110 0 60 110"
            })
    void theOrderDecidesWhoGetsTheGap(String policy, String starts) {
        Script script = new Script(nodes(1, 10), policy)
                .at(0, job(1, 4, 100), job(1, 10, 10), job(1, 4, 90), job(1, 5, 60), job(1, 3, 40), job(1, 3, 40));
        assertThat(script.starts()).isEqualTo(starts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"cores | 2", "seconds | 3", "core-seconds | 4", "pe | 5", "pe-seconds | 6"})
    void bestFitTakesTheLargestByItsMetric(String metric, int first) {
        Script script = new Script(nodes(1, 10), "backfill=best-fit backfill-metric=" + metric)
                .at(
                        0,
                        job(1, 1, 100),
                        job(1, 10, 10),
                        job(1, 9, 10),
                        job(1, 5, 90),
                        job(1, 8, 70),
                        new JobSpec(0, 1, new Amounts(5, 100, 0), 10, 10, 0),
                        new JobSpec(0, 1, new Amounts(5, 95, 0), 65, 65, 0))
                .until(0);
        assertThat(script.jobs).filteredOn(SimulatedJob::backfilled).containsExactly(script.jobs.get(first));
    }

    /** The last job is not in the way of the second, but of the third. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "reservation-depth=1 | 0 100 300 0",
                "reservation-depth=2 | 0 100 150 200",
                "reservation-depth=2 backfill-window=120 | 0 100 300 0",
                "reservation-depth=2 reservations-per-node=1 | 0 100 300 0",
                "reservation-policy=highest reservation-depth=2 | 0 100 150 200"
            })
    void aDeeperPlanProtectsMoreJobs(String policy, String starts) {
        assertThat(new Script(nodes(4, 1), policy)
                        .at(0, job(3, 1, 100), job(2, 1, 50), job(4, 1, 50), job(1, 1, 300))
                        .starts())
                .isEqualTo(starts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"current-highest | 0 150 100", "highest | 0 100 150"})
    void aReservationIsLostOrKeptWhenItsJobIsOutranked(String policy, String starts) {
        assertThat(new Script(nodes(1, 1), "reservation-policy=" + policy)
                        .at(0, job(1, 1, 100), job(1, 1, 50))
                        .at(10, job(1, 1, 50).withHeadStart(99))
                        .starts())
                .isEqualTo(starts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"current-highest | 0 100 110", "never | 0 300 0"})
    void withoutAReservationAWideJobIsOvertaken(String policy, String starts) {
        assertThat(new Script(nodes(2, 1), "reservation-policy=" + policy)
                        .at(0, job(1, 1, 100), job(2, 1, 10), job(1, 1, 300))
                        .starts())
                .isEqualTo(starts);
    }

    @Test
    void withoutBackfillAJobHoldsUpOnlyTheNodesOfItsQueue() {
        Machine machine = new Machine(nodes(3, 1).nodes(), List.of(List.of(0, 1), List.of(1, 2)));
        Script script = new Script(machine, "backfill=none")
                .at(0, job(1, 1, 100), job(2, 1, 10), job(1, 1, 5).withQueue(1));
        assertThat(script.starts()).isEqualTo("0 100 0");
        assertThat(script.nodesOfLast()).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "backfill=first-fit | 1 101 2 12",
                "backfill-interval=30 | 1 101 31 61",
                "backfill-interval=10 scheduling-interval=15 | 1 101 11 21",
                "scheduling-interval=15 | 15 120 15 30"
            })
    void passesComeAtTheirIntervals(String policy, String starts) {
        assertThat(new Script(nodes(2, 1), policy)
                        .at(1, job(1, 1, 100))
                        .at(2, job(2, 1, 10), job(1, 1, 5))
                        .at(12, job(1, 1, 5))
                        .starts())
                .isEqualTo(starts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "defer-time=500 | 0 200",
                "defer-time=500 reservation-retry=150 | 0 200",
                "defer-time=500 reservation-retry=30 | 0 630"
            })
    void aJobThatAFailureKeepsFromItsStartIsDeferredAfterTheRetryTime(String policy, String starts) {
        Script script = new Script(nodes(2, 1), policy).at(0, job(1, 1, 100), job(2, 1, 10));
        script.at(50, () -> script.simulation.setInService(1, false))
                .at(200, () -> script.simulation.setInService(1, true));
        assertThat(script.starts()).isEqualTo(starts);
    }

    @Test
    void aLiveSimulationTakesAnotherPolicyButNoSenselessOne() {
        Script script = new Script(nodes(2, 1), "backfill=none")
                .at(0, job(1, 1, 100), job(2, 1, 10), job(2, 1, 10), job(1, 1, 5))
                .until(20);
        assertThatThrownBy(() -> script.simulation.adopt(Script.policy("reservation-depth=0"), Priority.AGE))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("reservation-depth");
        script.simulation.adopt(Script.policy("reservation-depth=2"), Priority.AGE);
        assertThat(script.until(20).simulation.reservations().values()).containsExactly(100L, 110L);
        assertThat(script.starts()).isEqualTo("0 100 110 20");
    }

    /** The last job would fit beside the second, and the third ends before that starts. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "reservation-depth=1 | 0 100 0 0",
                "reserve-whole-nodes=yes | 0 100 0 100",
                "reserve-whole-nodes=yes backfill-resolution=60 | 0 100 100 100"
            })
    void aReservationMayTakeWholeNodesAndBeginEarly(String policy, String starts) {
        assertThat(new Script(nodes(1, 8), policy)
                        .at(0, job(1, 4, 100), job(1, 5, 50), job(1, 1, 80), job(1, 1, 300))
                        .starts())
                .isEqualTo(starts);
    }

    @Test
    void aBackfillRunThatStartsNothingTakesItsTurn() {
        assertThat(new Script(nodes(1, 8), "backfill-interval=30")
                        .at(0, job(1, 4, 100), job(1, 8, 50))
                        .at(5, job(1, 1, 10))
                        .starts())
                .isEqualTo("0 100 30");
    }
}
