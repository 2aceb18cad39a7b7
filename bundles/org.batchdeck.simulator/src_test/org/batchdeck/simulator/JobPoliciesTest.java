package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.simulator.Script.job;
import static org.batchdeck.simulator.Script.nodes;

import java.util.BitSet;
import java.util.List;
import org.batchdeck.connector.policy.PolicyModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobPoliciesTest {
    private static final JobSpec GREEDY = job(1, 1, 100).withUse(new Use(1, 2));
    private static final JobSpec LOW = job(1, 1, 100).withOwner(new Owner("", "", "", "low"));
    private static final JobSpec HIGH = job(1, 1, 20).withOwner(new Owner("", "", "", "high"));
    private static final String PREEMPTING = "preempt-by=qos preemptor-qos=high ";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "job-max-wall-time=99 | SystemMaxWallTime",
                "job-max-cores=1 | SystemMaxCores",
                "job-max-core-time=199 | SystemMaxCoreTime"
            })
    void aJobPastASystemLimitWaitsUntilThatIsLifted(String limit, String word) {
        Script script = new Script(nodes(1, 2), limit).at(0, job(1, 2, 100), job(1, 1, 99));
        assertThat(script.starts()).isEqualTo("-1 0");
        assertThat(script.simulation.hindrance(script.jobs.getFirst())).isEqualTo(word);
        script.simulation.adopt(PolicyModel.USUAL, Priority.AGE);
        assertThat(script.starts()).isEqualTo("99 0");
    }

    /** On a node of half the speed, the job needs 160 s. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"scale-by-speed=no | 100", "job-overrun=30 | 130", "scale-by-speed=yes | 160"})
    void aJobIsCutOffAtItsAllowance(String policy, long end) {
        Machine slow = new Machine(nodes(1, 1).nodes(), List.of(List.of(0)), List.of(0L), List.of(0.5), List.of(0));
        assertThat(new Script(slow, policy)
                        .at(0, job(1, 1, 100).withDuration(80))
                        .until(999)
                        .jobs
                        .getFirst()
                        .end())
                .isEqualTo(end);
    }

    /** It is held until 10, and past a limit until 40. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"always | 100", "eligible | 90", "within-limits | 60"})
    void priorityAccrues(String accrual, long waited) {
        Script script = new Script(nodes(1, 1), "priority-accrual=" + accrual).at(0, job(1, 1, 999), job(1, 1, 5));
        script.simulation.zone(new Zoning() {
            @Override
            public BitSet barred(SimulatedJob job, long from, long until) {
                return new BitSet();
            }

            @Override
            public boolean admits(SimulatedJob job) {
                return job.id() == 0 || script.simulation.now() >= 40;
            }
        });
        script.at(0, () -> script.simulation.hold(script.jobs.getLast()))
                .at(10, () -> script.simulation.release(script.jobs.getLast()))
                .at(40, () -> script.simulation.rezone());
        assertThat(script.until(100).jobs.getLast().waited(100)).isEqualTo(waited);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "memory-violation=never | '' | 100",
                "cores-violation=always | '' | 100",
                "memory-violation=always | 1 job 0 CANCEL MEMORY | 1",
                "memory-violation=after-duration memory-violation-time=30 | 30 job 0 CANCEL MEMORY | 30",
                "memory-violation=when-blocking | 50 job 0 CANCEL MEMORY | 50",
                "memory-violation=always memory-violation-action=notify | 1 job 0 NOTIFY MEMORY | 100",
                "memory-violation=when-blocking memory-violation-action=suspend defer-time=25 | 50 job 0 SUSPEND MEMORY | 125",
                "memory-violation=always memory-violation-action=requeue job-max-starts=1 | 1 job 0 CANCEL MEMORY | 1"
            })
    void aViolationHasItsConsequence(String policy, String heard, long end) {
        Script script = new Script(nodes(1, 1), policy)
                .at(0, GREEDY)
                .at(50, job(1, 1, 10))
                .until(999);
        assertThat(String.join(", ", script.heard)).isEqualTo(heard);
        assertThat(script.jobs.getFirst().end()).isEqualTo(end);
    }

    @Test
    void eachResourceIsJudgedOnItsOwn() {
        Script script = new Script(nodes(3, 1), "cores-violation=always swap-violation=always disk-violation=always")
                .at(0, LOW.withUse(new Use(2, 1)), LOW.withUse(new Use(1, 1, 2, 1)), LOW.withUse(new Use(1, 1, 1, 2)));
        assertThat(script.until(999).heard)
                .containsExactly("1 job 0 CANCEL CORES", "1 job 1 CANCEL SWAP", "1 job 2 CANCEL DISK");
    }

    @Test
    void failedStartsLeadToADeferralAndDeferralsToAHold() {
        Script script = new Script(
                        nodes(1, 1),
                        "memory-violation=always memory-violation-action=requeue defer-starts=2 defer-time=60 defer-count=1")
                .at(0, GREEDY);
        assertThat(script.until(Simulation.NEVER).heard)
                .map(line -> line.split(" ")[0])
                .containsExactly("1", "2", "63", "64");
        SimulatedJob held = script.simulation.jobs().getFirst();
        assertThat(script.simulation.hindrance(held)).isEqualTo(Simulation.DEFER_HOLD);
        script.simulation.pardon(held);
        assertThat(script.until(64).simulation.jobs().getFirst().starts()).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "preempt-mode=requeue | 10 job 0 REQUEUE PREEMPTION | 0 10 | 130",
                "preempt-mode=suspend | 10 job 0 SUSPEND PREEMPTION | 0 10 | 120",
                "preempt-mode=cancel | 10 job 0 CANCEL PREEMPTION | 0 10 | 30",
                "preempt-exempt-time=45 | 45 job 0 REQUEUE PREEMPTION | 0 45 | 165",
                "job-max-preemptions=0 | '' | 0 100 | 120",
                "preemptee-qos=other | '' | 0 100 | 120"
            })
    void aPreemptedJobGivesWay(String policy, String heard, String starts, long allDone) {
        Script script = new Script(nodes(1, 1), PREEMPTING + policy).at(0, LOW).at(10, HIGH);
        assertThat(script.starts()).isEqualTo(starts);
        assertThat(String.join(", ", script.heard)).isEqualTo(heard);
        assertThat(script.ended).hasSize(2).last().extracting(SimulatedJob::end).isEqualTo(allDone);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"lowest-priority | 1", "youngest | 2", "smallest | 0"})
    void onlyAsManyGoAsAreNeededInTheirOrder(String order, int victim) {
        JobSpec two = job(1, 2, 100);
        Script script = new Script(nodes(1, 5), PREEMPTING + "preempt-order=" + order)
                .at(0, LOW, two.withHeadStart(-50))
                .at(1, two)
                .at(10, HIGH);
        assertThat(script.until(10).heard).containsExactly("10 job " + victim + " REQUEUE PREEMPTION");
    }

    @Test
    void aSuspendedJobKeepsItsMemorySoSuspendingMayNotHelp() {
        JobSpec big = new JobSpec(0, 1, new Amounts(1, 60, 0), 100, 100, 0);
        assertThat(new Script(nodes(1, 1), PREEMPTING + "preempt-mode=suspend")
                        .at(0, big)
                        .at(10, big.withOwner(HIGH.owner()))
                        .starts())
                .isEqualTo("0 100");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"none | 0 100 120", "queue | 0 30 10", "qos | 0 15 35"})
    void theZoningSaysWhichQueueOrQosPreempts(String basis, String starts) {
        Script script =
                new Script(new Machine(nodes(1, 1).nodes(), List.of(List.of(0), List.of(0))), "preempt-by=" + basis);
        script.simulation.zone(new Zoning() {
            @Override
            public BitSet barred(SimulatedJob job, long from, long until) {
                return new BitSet();
            }

            @Override
            public long tier(int queue) {
                return queue;
            }

            @Override
            public boolean preempts(String qos, String other) {
                return qos.equals("high") && other.equals("low");
            }

            @Override
            public long patience(SimulatedJob job) {
                return job.spec().queue() == 0 ? 10 : 0;
            }
        });
        assertThat(script.at(0, LOW)
                        .at(10, job(1, 1, 20).withQueue(1))
                        .at(5, HIGH)
                        .starts())
                .isEqualTo(starts);
    }
}
