package org.batchdeck.diagnostics.internal.alert;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.rule.Rule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Prints the CPU time of a whole check, the ledger's reading and writing included. */
class RulesBenchmark {
    @TempDir
    Path folder;

    @Test
    void aHundredThousandJobsOnTenThousandNodes() {
        Random random = new Random(1);
        try (Site site = new Site(folder)) {
            site.state.put(
                    Part.NODES,
                    IntStream.range(0, 10_000)
                            .mapToObj(at -> {
                                boolean down = at < 40 || random.nextInt(200) == 0;
                                boolean idle = at % 3 == 0;
                                return Site.node(
                                        "r" + at / 40 + "n" + at % 40,
                                        down ? NodeState.DOWN : idle ? NodeState.IDLE : NodeState.ALLOCATED,
                                        idle ? 0 : 8,
                                        idle ? 0 : 12.1 * random.nextDouble(),
                                        random.nextInt(99),
                                        10,
                                        down ? Set.of(Mark.NOT_RESPONDING) : Set.of());
                            })
                            .toList());
            List<Standing> rare = List.of(
                    Site.standing(Eligibility.ERROR, "DependencyNeverSatisfied"),
                    Site.standing(Eligibility.HELD, "JobHeldUser"),
                    Site.standing(Eligibility.BLOCKED, "QOSMaxJobsPerUserLimit"));
            site.state.put(
                    Part.JOBS,
                    IntStream.range(0, 100_000)
                            .mapToObj(at -> Site.job(
                                    Integer.toString(at),
                                    "u" + random.nextInt(100),
                                    "q",
                                    at < 20_000 ? JobState.RUNNING : JobState.PENDING,
                                    at < 20_000
                                            ? Site.standing(null, null)
                                            : at % 20 == 0
                                                    ? rare.get(at % 3)
                                                    : Site.standing(Eligibility.ELIGIBLE, "Priority"),
                                    1 + random.nextInt(64),
                                    Duration.ofHours(random.nextInt(50)),
                                    at < 20_000 ? Double.valueOf(8 * random.nextDouble()) : null))
                            .toList());
            for (int round = 0; round < 12; round++) {
                long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                Set<String> open = site.check();
                System.out.println(open.size() + " alerts in "
                        + (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1_000_000 + " ms");
                assertTrue(open.contains("node-unreachable rack r0"));
            }
            for (Rule rule : site.alerts.rules()) {
                long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                Verdict.of(rule, Tuning.USUAL, site.cluster, site.cluster.latest(), Map.of(), Instant.now());
                System.out.println(rule.id() + ": "
                        + (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1_000_000 + " ms");
            }
        }
    }
}
