package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.simulator.internal.demo.Visitor.START;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DemoLivelinessTest {
    /** First looks in new homes, spread over the hours of the day and the days of the week. */
    private final List<Snapshot> firstLooks = new ArrayList<>();

    @BeforeAll
    void look(@TempDir Path homes) {
        for (int home = 0; home < 40; home++) {
            firstLooks.add(new Visitor(homes.resolve("home" + home), START.plus(Duration.ofHours(17L * home)))
                    .snapshot(Part.JOBS, Part.NODES, Part.IDENTITY));
        }
    }

    @Test
    void theMachineIsMostlyBusyAndHasAQueue() {
        assertThat(firstLooks.stream()
                        .mapToDouble(look -> utilization(look.get(Part.NODES)))
                        .filter(share -> share >= 0.70 && share <= 0.95)
                        .count())
                .isGreaterThanOrEqualTo(30);
        firstLooks.forEach(look -> assertHealthy(look.get(Part.JOBS)));
    }

    @Test
    void thereIsNearlyAlwaysAJobOfEveryKind() {
        for (Eligibility eligibility : Eligibility.values()) {
            assertNearlyAlways(Part.JOBS, eligibility, job -> job.standing().eligibility() == eligibility);
        }
        for (String reason : List.of("Dependency", "BeginTime", "JobArrayTaskLimit")) {
            assertNearlyAlways(
                    Part.JOBS, reason, job -> reason.equals(job.standing().reason()));
        }
        assertNearlyAlways(Part.JOBS, "suspended", job -> job.state() == JobState.SUSPENDED);
        assertNearlyAlways(
                Part.JOBS,
                "requeued",
                job -> job.state() == JobState.PENDING && job.standing().restarts() > 0);
        assertNearlyAlways(Part.JOBS, "array task", job -> job.id().matches("\\d+_\\d+"));
        String user = firstLooks.getFirst().get(Part.IDENTITY).user();
        assertNearlyAlways(Part.JOBS, user, job -> job.credentials().user().equals(user));
    }

    @Test
    void thereIsNearlyAlwaysANodeOfEveryKind() {
        for (NodeState state : EnumSet.range(NodeState.IDLE, NodeState.DOWN)) {
            assertNearlyAlways(Part.NODES, state, node -> node.state() == state);
        }
        assertNearlyAlways(Part.NODES, "alarm", node -> node.readings().alarm());
    }

    @Test
    void nodesAgreeWithTheirJobs() {
        for (Snapshot look : firstLooks) {
            Map<String, Integer> cores = new HashMap<>();
            look.get(Part.JOBS).stream()
                    .filter(job -> job.hosts() != null)
                    .forEach(job -> HostList.expand(job.hosts())
                            .forEach(host -> cores.merge(
                                    host,
                                    job.resources().cores() / job.resources().nodes(),
                                    Integer::sum)));
            assertThat(look.get(Part.NODES)).hasSize(500).allMatch(node -> {
                int allocated = cores.getOrDefault(node.name(), 0);
                Node.Readings readings = node.readings();
                return node.allocated().cores() == allocated
                        && (node.state() == NodeState.DOWN
                                ? allocated == 0 && readings.load() == null && node.reason() != null
                                : readings.load() < 0.1 + 2.5 * allocated
                                        && readings.usedMemoryBytes()
                                                <= node.allocated().memoryBytes() + (3L << 30));
            });
        }
    }

    @Test
    void weekdayAfternoonsAreBusierThanEarlyMornings(@TempDir Path home) {
        Visitor visitor = new Visitor(home);
        double gain = 0;
        for (int day = 1; day <= 3; day++) {
            gain -= utilization(
                    visitor.after(Duration.ofDays(day).minusHours(5)).nodes());
            gain += utilization(visitor.after(Duration.ofDays(day).plusHours(5)).nodes());
        }

        assertThat(gain / 3).isGreaterThan(0.1);
    }

    @Test
    void afterMonthsAloneItIsAsLivelyAsEver(@TempDir Path home) {
        assertHealthy(new Visitor(home).after(Duration.ofDays(120)).jobs());
    }

    private static void assertHealthy(List<Job> jobs) {
        assertThat(jobs.stream().filter(job -> job.state() == JobState.RUNNING).count())
                .isBetween(400L, 2000L);
        assertThat(jobs.stream().filter(job -> job.state() == JobState.PENDING).count())
                .isBetween(100L, 800L);
        Instant latest = jobs.getLast().times().submit();
        assertThat(jobs.getFirst().times().submit()).isAfter(latest.minus(Duration.ofDays(14)));
    }

    private <T> void assertNearlyAlways(Part<List<T>> part, Object kind, Predicate<T> test) {
        assertThat(firstLooks.stream()
                        .filter(look -> look.get(part).stream().anyMatch(test))
                        .count())
                .as("looks with %s", kind)
                .isGreaterThanOrEqualTo(38);
    }

    private static double utilization(List<Node> nodes) {
        return nodes.stream().mapToDouble(node -> node.allocated().cores()).sum()
                / nodes.stream().mapToDouble(node -> node.installed().cores()).sum();
    }
}
