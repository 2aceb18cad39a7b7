package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;
import static org.batchdeck.connector.gridengine.internal.Bed.BOB;
import static org.batchdeck.connector.gridengine.internal.Bed.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Sizes;
import org.batchdeck.connector.transport.LocalTransport;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealGridEngineTest {
    @TempDir
    Path folder;

    @BeforeEach
    @AfterEach
    void emptyTheQueue() throws Unfinished {
        Bed.empty();
    }

    @Test
    void jobsAgreeWithQstat() throws IOException {
        Instant began = Instant.now().minusSeconds(1);
        String parallel =
                ALICE.submit("-pe", "mpi", "3", "-q", "all.q", "-P", "physics", "-p", "-5", "-l", "h_rt=1:0:0,mf=10M");
        String array = ALICE.submit("-t", "1-5:2", "-tc", "1", "-q", "short.q", "-l", "gpu=1", "-N", "a<b&");
        String held = BOB.submit("-h", "-ac", "Comment=x\u0001y", "-v", "A=\u0002", "-pe", "smp", "2", "-l", "gpu=1");
        String after = BOB.submit("-hold_jid", parallel);
        String late = BOB.submit("-a", "206801010000");
        String broken = BOB.submit("-wd", "/nonexistent");
        Bed.await(parallel, "r");
        Bed.await(array + ".1", "r");
        Bed.await(broken, "Eqw");

        Reading<List<Job>> reading = read(BOB, Part.JOBS).reading(Part.JOBS).orElseThrow();
        Map<String, Job> jobs = reading.value().stream().collect(Collectors.toMap(Job::id, job -> job));
        assertThat(reading.partial()).isNull();
        assertThat(jobs.values().stream().collect(Collectors.toMap(Job::id, Job::nativeState)))
                .isEqualTo(Bed.states())
                .hasSize(8);
        Job wide = jobs.get(parallel);
        assertThat(HostList.expand(wide.hosts())).containsExactlyInAnyOrder("n1", "n2");
        assertThat(wide.resources()).isEqualTo(new Resources(3, 2, 0, 30L << 20));
        assertThat(wide.credentials()).isEqualTo(new Credentials("alice", "hpc", "physics", "all.q", null));
        assertThat(wide.standing().priority()).isEqualTo(-5);
        assertThat(wide.times().limitSeconds()).isEqualTo(3600);
        assertThat(List.of(
                        wide.times().submit(),
                        wide.times().start(),
                        jobs.get(held).times().submit()))
                .allSatisfy(time -> assertThat(time).isBetween(began, Instant.now()));
        assertThat(jobs.get(array + ".1"))
                .extracting(Job::name, job -> job.times().limitSeconds())
                .containsExactly("a<b&", 1800L);
        assertThat(jobs.get(held).resources()).isEqualTo(new Resources(2, null, 1, null));
        assertThat(jobs.get(held).extra()).containsEntry(Job.COMMENT, "x\u2401y");
        assertThat(jobs.get(broken).extra().get("error reason")).contains("/nonexistent");
        assertThat(Stream.of(array + ".3", held, after, late, broken)
                        .map(id -> jobs.get(id).standing())
                        .map(one -> one.eligibility() + " " + one.reason()))
                .containsExactly(
                        "BLOCKED task limit",
                        "HELD user hold",
                        "BLOCKED dependency",
                        "BLOCKED begin time",
                        "ERROR error");
    }

    @Test
    void nodesAndSlotsAgreeWithQhostAndTheQueueSummary() throws IOException {
        Bed.await(ALICE.submit("-pe", "smp", "3", "-q", "all.q@n2"), "r");
        assertThat(slots()).isEqualTo(summary()).containsEntry("all.q", new Queue.SlotCounts(8, 3, 5, 0, 0, 0, 0));
        try {
            ROOT.run("qmod", "-d", "all.q@n2");
            ROOT.run("qmod", "-sq", "all.q@n1");
            ROOT.run("qconf", "-rattr", "queue", "load_thresholds", "num_proc=" + processors(), "short.q");
            assertThat(slots()).isEqualTo(summary()).containsEntry("all.q", new Queue.SlotCounts(8, 3, 0, 0, 4, 4, 0));
            Snapshot snapshot = read(ALICE, Part.NODES, Part.QUEUES);
            assertThat(snapshot.get(Part.QUEUES).stream().map(queue -> queue.state() + " " + queue.limitSeconds()))
                    .containsExactly("STOPPED null", "OPEN 1800");
            List<Node> nodes = snapshot.get(Part.NODES);
            assertThat(nodes.stream()
                            .map(node -> node.name() + node.queues() + node.state() + " "
                                    + node.allocated().cores() + " "
                                    + node.readings().alarm()))
                    .containsExactly("n1[all.q, short.q]IDLE 0 true", "n2[all.q]DRAINING 3 false");
            assertThat(nodes.getLast().details().marks()).containsExactly(NodeDetails.Mark.DRAIN);
            assertThat(nodes.getLast().readings().load()).isNotNegative();
            assertThat(nodes.getLast().installed().memoryBytes()).isCloseTo(Sizes.parse(qhost()[7]), within(1L << 27));
        } finally {
            ROOT.run("qmod", "-e", "all.q@n2");
            ROOT.run("qmod", "-usq", "all.q@n1");
            ROOT.run("qconf", "-rattr", "queue", "load_thresholds", "NONE", "short.q");
        }
    }

    @Test
    void theSchedulerAndEachUsersProjectsAreKnown() throws IOException {
        Snapshot snapshot = read(ALICE, Part.SCHEDULER, Part.IDENTITY, Part.JOBS);
        assertThat(snapshot.get(Part.JOBS)).isEmpty();
        assertThat(snapshot.get(Part.SCHEDULER))
                .extracting(Scheduler::host, Scheduler::mode, Scheduler::status, Scheduler::accounting)
                .containsExactly("head", "reservation and backfill", "up", true);
        assertThat(ROOT.run("qstat", "-help"))
                .startsWith("SGE " + snapshot.get(Part.SCHEDULER).version() + "\n");
        assertThat(snapshot.get(Part.IDENTITY))
                .isEqualTo(new Identity(
                        "alice", List.of("hpc"), List.of("physics", "secret"), List.of("all.q", "short.q"), List.of()));
        assertThat(read(BOB, Part.IDENTITY).get(Part.IDENTITY).accounts()).containsExactly("physics");
    }

    /** Stopping the qmaster is slow, so the client is sent to a closed port of the bed. */
    @Test
    void anUnreachableQmasterIsOneSentence() throws IOException {
        Path commands = ROOT.commands(folder);
        Files.writeString(
                commands.resolve("qrstat"),
                "#!/bin/sh\nexec %s/bin/inside env SGE_QMASTER_PORT=16449 qrstat\n"
                        .formatted(System.getenv(Bed.VARIABLE)));
        assertThatThrownBy(() -> read(commands, Part.JOBS))
                .isInstanceOf(Fault.class)
                .message()
                .startsWith("Grid Engine's qmaster cannot be reached: ")
                .contains("16449")
                .hasLineCount(1);
    }

    private Snapshot read(Bed user, Part<?>... parts) throws IOException {
        return read(user.commands(folder), parts);
    }

    private static Snapshot read(Path commands, Part<?>... parts) {
        return new GridEngineDriver()
                .open(new Profile("bed", "gridengine", null), new LocalTransport(commands))
                .read(Set.of(parts));
    }

    private Map<String, Queue.SlotCounts> slots() throws IOException {
        return read(ALICE, Part.QUEUES).get(Part.QUEUES).stream().collect(Collectors.toMap(Queue::name, Queue::slots));
    }

    /** Its columns: name, load, used, reserved, available, total, two sums, then s A S C u a d D c o E. */
    private static Map<String, Queue.SlotCounts> summary() {
        return ROOT.run("qstat", "-g", "c", "-ext")
                .lines()
                .skip(2)
                .map(line -> line.split(" +"))
                .collect(Collectors.toMap(
                        cells -> cells[0],
                        cells -> new Queue.SlotCounts(
                                sum(cells, 5),
                                sum(cells, 2),
                                sum(cells, 4),
                                sum(cells, 13),
                                sum(cells, 14, 15),
                                sum(cells, 8, 9, 10, 11),
                                sum(cells, 12, 16, 17, 18))));
    }

    private static long sum(String[] cells, int... columns) {
        return IntStream.of(columns)
                .mapToLong(column -> Long.parseLong(cells[column]))
                .sum();
    }

    private static String processors() {
        return qhost()[2];
    }

    private static String[] qhost() {
        return ROOT.run("qhost", "-h", "n2").lines().toList().getLast().split(" +");
    }
}
