package org.batchdeck.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.simulator.Script.job;
import static org.batchdeck.simulator.Script.nodes;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodePoliciesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"shared | 0 0 0", "single-user | 0 0 10", "single-job | 0 10 20"})
    void sharingDecidesWhoMayJoinAJob(String sharing, String starts) {
        JobSpec ann = job(1, 1, 10).withOwner(new Owner("ann", "", "", ""));
        assertThat(new Script(nodes(1, 4), "node-sharing=" + sharing)
                        .at(0, ann, ann, ann.withOwner(new Owner("bob", "", "", "")))
                        .starts())
                .isEqualTo(starts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"single-job | 2 | 0", "single-task | 2 | 0 1", "single-task | 4 | ''"})
    void aSingleTaskGetsANodeOfItsOwn(String sharing, int tasks, String nodes) {
        assertThat(new Script(nodes(3, 4), "node-sharing=" + sharing)
                        .at(0, job(1, 4, 10).withTasksPerNode(tasks))
                        .nodesOfLast())
                .isEqualTo(nodes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "allocated | 0.5 | 0 0 10",
                "used | 0.5 | 0 0 0",
                "either | 0.5 | 0 0 10",
                "allocated | 2 | 0 0 10",
                "used | 2 | 0 10 20",
                "either | 2 | 0 10 20"
            })
    void aNodeIsBusyByAllocationOrByUse(String busy, double cpu, String starts) {
        JobSpec half = job(1, 2, 10).withUse(new Use(cpu, 1));
        assertThat(new Script(nodes(1, 4), "node-busy=" + busy)
                        .at(0, half, half, half)
                        .starts())
                .isEqualTo(starts);
    }

    /** Node 3 is out of service. Node 0 has an idle job of 11 cores, and node 1 a busy one of 9. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "first | 0 1",
                "last | 4 5",
                "cpu-load | 0 2",
                "least-resources | 4 5",
                "contiguous | 4 5",
                "balanced | 1 4",
                "fastest | 2 5",
                "most-free | 2 4",
                "least-free | 0 1"
            })
    void allocationPicksTheNodes(String allocation, String nodes) {
        Machine machine = new Machine(
                IntStream.of(12, 12, 16, 4, 8, 4)
                        .mapToObj(cores -> new Amounts(cores, 0, 0))
                        .toList(),
                List.of(List.of(0, 1, 2, 3, 4, 5), List.of(0), List.of(1)),
                Collections.nCopies(6, 0L),
                List.of(0.5, 1.0, 2.0, 1.0, 1.0, 1.5),
                Collections.nCopies(6, 0));
        Script script = new Script(machine, "node-allocation=" + allocation);
        script.simulation.setInService(3, false);
        assertThat(script.at(
                                0,
                                job(1, 11, 99).withQueue(1).withUse(new Use(0, 1)),
                                job(1, 9, 99).withQueue(2),
                                job(2, 1, 10))
                        .nodesOfLast())
                .isEqualTo(nodes);
    }

    /** Each node is a partition, with 6 of 12, 3 of 4, 10 of 100, 20 of 40 and 8 of 8 cores free; the last job went to the fourth. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "best-fit | 1",
                "best-fit-percent | 2",
                "load-balance | 3",
                "load-balance-percent | 4",
                "first-start | 0",
                "first-completion | 2",
                "round-robin | 4"
            })
    void thePartitionIsChosen(String choice, String node) {
        List<Integer> all = List.of(0, 1, 2, 3, 4);
        Machine machine = new Machine(
                IntStream.of(12, 4, 100, 40, 8)
                        .mapToObj(cores -> new Amounts(cores, 0, 0))
                        .toList(),
                List.of(all, List.of(0), List.of(1), List.of(2), List.of(3)),
                Collections.nCopies(5, 0L),
                List.of(1.0, 1.0, 2.0, 1.0, 1.0),
                all);
        assertThat(new Script(machine, "partition-allocation=" + choice)
                        .at(
                                0,
                                job(1, 6, 99).withQueue(1),
                                job(1, 1, 99).withQueue(2),
                                job(1, 90, 99).withQueue(3),
                                job(1, 20, 99).withQueue(4),
                                job(1, 2, 10))
                        .nodesOfLast())
                .isEqualTo(node);
    }

    /** The second partition is four times as fast, and busy until 10. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "span | 2 | 0 0 | 0 1",
                "span | 3 | 0 0 | 0 1 3",
                "first-start | 2 | 0 0 | 0 1",
                "first-completion | 2 | 0 10 | 2 3",
                "first-start | 3 | 0 0 | 0 1 3"
            })
    void aJobWaitsForAFasterPartitionAndSpansThemOnlyIfItMust(String choice, int count, String starts, String nodes) {
        Machine machine = new Machine(
                nodes(4, 1).nodes(),
                List.of(List.of(0, 1, 2, 3), List.of(2)),
                Collections.nCopies(4, 0L),
                List.of(1.0, 1.0, 4.0, 4.0),
                List.of(0, 0, 1, 1));
        Script script = new Script(machine, "partition-allocation=" + choice)
                .at(0, job(1, 1, 10).withDuration(40).withQueue(1), job(count, 1, 100));
        assertThat(script.starts()).isEqualTo(starts);
        assertThat(script.nodesOfLast()).isEqualTo(nodes);
    }
}
