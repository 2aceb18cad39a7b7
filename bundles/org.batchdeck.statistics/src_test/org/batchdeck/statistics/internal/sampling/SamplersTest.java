package org.batchdeck.statistics.internal.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.recording.Frozen;
import org.batchdeck.connector.recording.Sampler;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class SamplersTest {
    private static final Instant NOW = Instant.parse("2026-03-10T09:30:00Z");
    private static final long GIB = 1L << 30;

    private static final List<Node> NODES = List.of(
            node("n1", NodeState.MIXED, 6, new Node.Readings(5.0, 10 * GIB, null, 4.0, 300, 1000.0), "a", "b"),
            node("n2", NodeState.DRAINING, 2, new Node.Readings(2.0, 4 * GIB, null, 1.0, 200, 500.0), "a"),
            node("n3", NodeState.DRAINED, 0, new Node.Readings(0.5, GIB, null, 0.5, 100, 0.0), "a"),
            node("n4", NodeState.DOWN, 0, Node.Readings.UNKNOWN, "b"),
            node("n5", NodeState.IDLE, 0, Node.Readings.UNKNOWN, "b"));

    private static final Snapshot SNAPSHOT = Snapshot.EMPTY
            .with(Part.NODES, Reading.of(NODES, NOW))
            .with(
                    Part.QUEUES,
                    Reading.of(
                            List.of(
                                    queue("a", null),
                                    queue("b", null),
                                    queue("own", new Queue.SlotCounts(20, 3, 9, 0, 8, 0, 0))),
                            NOW))
            .with(
                    Part.JOBS,
                    Reading.of(
                            List.of(
                                    running("n[1-2]", 4, 100.0),
                                    running("n1", 4, null),
                                    pending("a,b", Eligibility.ELIGIBLE, 100),
                                    pending("b@n4,b@n5", Eligibility.ELIGIBLE, 300),
                                    pending("a", Eligibility.HELD, 9000)),
                            NOW));

    @Test
    void theClusterCountsEachNodeOnceAndOnlyWhatIsInServiceAsAvailable() {
        assertThat(values(new ClusterSampler(), SNAPSHOT, ""))
                .contains(
                        entry("cores-installed", 40.0),
                        entry("cores-in-service", 18.0),
                        entry("slot-utilization", 8 / 18.0),
                        entry("cpu-utilization", 0.5),
                        entry("load", 2.5),
                        entry("memory-available", (6.0 + 16) * GIB),
                        entry("io", 1500.0),
                        entry("jobs-running", 2.0),
                        entry("jobs-pending", 3.0),
                        entry("jobs-held", 1.0),
                        entry("pending-mean", 200.0),
                        entry("pending-max", 300.0),
                        entry("job-efficiency", 0.25),
                        entry("partial", 0.0));
    }

    @Test
    void aQueueHasItsNodesOrItsOwnSlotsAndEveryJobThatWaitsInIt() {
        assertThat(values(new QueueSampler(), SNAPSHOT, "b"))
                .contains(
                        entry("cores-installed", 24.0),
                        entry("cores-in-service", 16.0),
                        entry("jobs-pending", 2.0),
                        entry("jobs-running", 0.0));
        assertThat(values(new QueueSampler(), SNAPSHOT, "own"))
                .contains(entry("cores-installed", 20.0), entry("slot-utilization", 0.25))
                .doesNotContainKeys("pending-mean", "pending-max");
    }

    @Test
    void aHostLeavesOutWhatIsNotMeasured() {
        assertThat(values(new HostSampler(), SNAPSHOT, "n1"))
                .contains(entry("jobs-running", 2.0), entry("cpu-utilization", 0.5), entry("processes", 300.0));
        assertThat(values(new HostSampler(), SNAPSHOT, "n5"))
                .containsEntry("jobs-running", 0.0)
                .doesNotContainKeys("load", "cpu-utilization", "io", "processes", "memory-used", "memory-available");
    }

    @Test
    void aStalePartIsNotSampledAndAPartialOneIsMarked() {
        Snapshot doubtful = SNAPSHOT.with(Part.JOBS, Reading.failed("No answer.", NOW))
                .with(Part.NODES, Reading.of(NODES, NOW).partly("Some are hidden."));

        assertThat(values(new ClusterSampler(), doubtful, ""))
                .containsEntry("partial", 1.0)
                .doesNotContainKey("jobs-running");
        assertThat(values(new HostSampler(), doubtful, "n1"))
                .containsKey("load")
                .doesNotContainKey("jobs-running");
    }

    @Test
    void aReservationsCategoryExplainsTheNodesThatRunNothing() {
        Snapshot reserved = SNAPSHOT.with(
                Part.RESERVATIONS,
                Reading.of(
                        List.of(
                                reservation("disks", "n[1,4]", -60),
                                reservation("course", "n[4-5]", -60),
                                reservation("later", "n3", 60)),
                        NOW));
        Dataset categories = new Dataset() {
            @Override
            public String id() {
                return "reservations";
            }

            @Override
            public String description() {
                return "";
            }

            @Override
            public Table read(Request request) {
                return Table.ofValues(
                        List.of(new Column("id", "", Unit.TEXT), new Column("category", "", Unit.TEXT)),
                        List.of(
                                List.of("disks", "hardware-failure"),
                                List.of("course", "course"),
                                List.of("later", "software-failure")));
            }
        };

        assertThat(categories(reserved, categories))
                .isEqualTo(Map.of(
                        "nodes-active",
                        2.0,
                        "nodes-maintenance",
                        1.0,
                        "nodes-hardware-failure",
                        1.0,
                        "nodes-reserved",
                        1.0));
        assertThat(categories(reserved))
                .isEqualTo(Map.of(
                        "nodes-active",
                        2.0,
                        "nodes-maintenance",
                        1.0,
                        "nodes-other-failure",
                        1.0,
                        "nodes-reserved",
                        1.0));
    }

    @Test
    void withoutTheReservationsNoNodeIsCalledIdle() {
        assertThat(categories(SNAPSHOT.with(Part.RESERVATIONS, Reading.failed("No answer.", NOW))))
                .containsEntry("nodes-unknown", 1.0);
        assertThat(categories(SNAPSHOT.with(Part.RESERVATIONS, Reading.of(List.of(), NOW))))
                .containsEntry("nodes-idle", 1.0);
    }

    private static Map<String, Double> categories(Snapshot snapshot, Dataset... datasets) {
        Map<String, Double> counts = new HashMap<>(values(new CategorySampler(List.of(datasets)), snapshot, ""));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    private static Map<String, Double> values(Sampler sampler, Snapshot snapshot, String subject) {
        return sampler
                .sample(Frozen.showing(new Cluster(new Profile("alpha", null, null), null, null), snapshot))
                .stream()
                .filter(sample -> sample.subject().equals(subject))
                .findFirst()
                .orElseThrow()
                .values();
    }

    private static Node node(String name, NodeState state, int allocated, Node.Readings readings, String... queues) {
        return new Node(
                name,
                state,
                "",
                null,
                List.of(queues),
                List.of(),
                new Resources(8, 1, 0, 16 * GIB),
                new Resources(allocated, null, 0, allocated * GIB),
                readings,
                Map.of());
    }

    private static Queue queue(String name, Queue.SlotCounts slots) {
        return new Queue(name, QueueState.OPEN, "", false, null, Map.of(), slots, null);
    }

    private static Reservation reservation(String id, String hosts, long startsIn) {
        return new Reservation(
                id,
                id,
                ReservationState.ACTIVE,
                NOW.plusSeconds(startsIn),
                null,
                hosts,
                new Resources(null, null, null, null),
                new Settings<ReservationSetting>(Map.of()),
                null,
                Map.of());
    }

    private static Job running(String hosts, int cores, Double cpuSeconds) {
        return job("a", null, 500, cores, hosts, new JobDetails.Use(null, null, null, cpuSeconds, null, null));
    }

    private static Job pending(String queue, Eligibility eligibility, long waited) {
        return job(queue, eligibility, waited, 1, null, JobDetails.Use.UNKNOWN);
    }

    private static Job job(
            String queue, Eligibility eligibility, long age, int cores, String hosts, JobDetails.Use use) {
        return new Job(
                "1",
                "",
                hosts == null ? JobState.PENDING : JobState.RUNNING,
                "",
                new Credentials(null, null, null, queue, null),
                new Resources(cores, null, null, null),
                new JobTimes(NOW.minusSeconds(age), null, null, null, hosts == null ? 0L : 100L, null),
                new Standing(eligibility, null, null, null, null),
                hosts,
                new JobDetails(JobDetails.Asked.UNKNOWN, JobDetails.Program.UNKNOWN, use),
                Map.of());
    }
}
