package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.connector.edit.Equipment.NODE;
import static org.batchdeck.connector.edit.Equipment.QUEUE;
import static org.batchdeck.connector.edit.Equipment.SCHEDULER;
import static org.batchdeck.simulator.internal.demo.Visitor.edit;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.policy.PolicyKind;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoEquipmentTest {
    private static final List<String> POLICIES = List.of(
            "priority=multifactor preempt-by=qos preemptor-qos=high,normal preempt-mode=suspend job-overrun=10m",
            "priority=moab fair-share-window=5h fair-share-metric=used bypass-weight=9 user-core-seconds-weight=-1 scale-by-speed=yes",
            "preempt-by=queue preempt-mode=requeue cores-violation=after-duration cores-violation-action=requeue job-max-cores=1024",
            "priority=multifactor fair-share-algorithm=classic memory-violation=always partition-allocation=round-robin");

    @TempDir
    Path home;

    private Visitor visitor;
    private Duration age = Duration.ZERO;

    @BeforeEach
    void visit() {
        visitor = new Visitor(home);
    }

    @Test
    void nodesLeaveServiceAndComeBack() {
        Job wide = visitor.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING
                        && job.resources().nodes() > 1
                        && node(HostList.expand(job.hosts()).getFirst()).reason() == null)
                .findFirst()
                .orElseThrow();
        String name = HostList.expand(wide.hosts()).getFirst();
        for (NodeVerb verb : List.of(NodeVerb.DRAIN, NodeVerb.REBOOT, NodeVerb.POWER_OFF)) {
            List<Action> back = change(new NodeAction(verb, List.of(name), verb == NodeVerb.DRAIN ? "Fan" : ""));
            assertThat(node(name).state()).isEqualTo(NodeState.DRAINING);
            back.forEach(this::change);
            assertThat(node(name)).extracting(Node::state, Node::reason).containsExactly(NodeState.ALLOCATED, null);
        }

        change(new NodeAction(NodeVerb.REBOOT, List.of(name), ""));
        List<Action> back = change(new NodeAction(NodeVerb.DOWN, List.of(name), "Smoke"));
        assertThat(visitor.job(wide.id()).standing().restarts())
                .isEqualTo(wide.standing().restarts() + 1);
        assertThat(visitor.history(Visitor.START))
                .anyMatch(one -> one.id().equals(wide.id()) && one.state() == JobState.NODE_FAIL);
        pass(10);
        assertThat(node(name).details().times().booted()).isAfter(Visitor.START);
        assertThat(node(name).details().marks()).containsExactly(NodeDetails.Mark.MARKED_DOWN);
        List<Action> on = change(new NodeAction(NodeVerb.POWER_OFF, List.of(name), ""));
        back.forEach(this::change);
        assertThat(node(name))
                .extracting(Node::state, one -> one.readings().load())
                .containsExactly(NodeState.DRAINED, null);
        on.forEach(this::change);
        pass(10);
        assertThat(node(name).coresInService()).isEqualTo(node(name).installed().cores());
    }

    @Test
    void settingsSteerJobsInANewQueue() {
        change(edit(NODE, CREATE, "new[1-2]", "cores=8 memory=64G"));
        List<Action> removal =
                change(edit(QUEUE, CREATE, "trial", "hosts=new[1-2] users=chem07,bio01 default=yes default-limit=2h"));
        assertThat(node("new1").is(NodeDetails.Mark.FUTURE)).isTrue();
        pass(120);
        assertThat(tried()).isEqualTo("new1");
        assertThat(visitor.order(visitor.submission("user=ml01"))).contains("not open to ml01");

        String tenant = visitor.submit("cores=4");
        for (String setting : List.of(
                "weight=5",
                "max-jobs=1",
                "max-jobs-per-user=1",
                "max-load=3",
                "max-cores-per-queue=4",
                "max-pe-per-job=0.5",
                "max-io=1K",
                "queues=",
                "cores=4")) {
            List<Action> back = change(edit(NODE, MODIFY, "new1", setting));
            assertThat(tried()).as(setting).isEqualTo("new2");
            back.forEach(this::change);
            assertThat(tried()).as(setting).isEqualTo("new1");
        }
        assertThat(visitor.job(tenant).times().limitSeconds()).isEqualTo(7200);

        change(edit(NODE, MODIFY, "new2", "features=quick speed=10"));
        String quick = visitor.submit("features=quick");
        assertThat(visitor.job(quick).hosts()).isEqualTo("new2");
        pass(720);
        assertThat(visitor.jobs()).extracting(Job::id).contains(tenant).doesNotContain(quick);

        List<Action> opening = change(edit(QUEUE, MODIFY, "trial", "state=stopped"));
        assertThat(tried()).isEqualTo("PartitionDown");
        opening.forEach(this::change);
        long priority = visitor.job(tenant).standing().priority();
        List<Action> reopening = change(edit(QUEUE, MODIFY, "trial", "state=draining priority=50"));
        assertThat(visitor.job(tenant).standing().priority()).isEqualTo(priority + 50);
        assertThat(visitor.order(visitor.submission("cores=1"))).contains("takes no new jobs");
        reopening.forEach(this::change);

        removal.forEach(this::change);
        assertThat(visitor.jobs()).extracting(Job::id).doesNotContain(tenant);
        assertThat(visitor.job(visitor.submit("hold=yes")).credentials().queue())
                .isEqualTo("compute");
    }

    @Test
    void deletionsAreUndoneAndBadEditsChangeNothing() {
        List<Object> before = settings();
        for (Action edit : List.of(
                edit(QUEUE, DELETE, "compute,long", ""),
                edit(NODE, DELETE, "r15n[01-04]", ""),
                edit(
                        SCHEDULER,
                        MODIFY,
                        "scheduler",
                        "log-level=debug log-flags=nodes,backfill log-size=1G admin-mail="))) {
            change(edit).forEach(this::change);
        }
        Map.of(
                        edit(NODE, DELETE, "r17n01", ""),
                        "reservation ml-deadline",
                        edit(NODE, MODIFY, "r01n01", "weight=1 queues=none"),
                        "queue",
                        edit(NODE, MODIFY, "r01n01", "cores="),
                        "Cores:",
                        edit(NODE, MODIFY, "r01n01", "speed=0"),
                        "0.01",
                        edit(NODE, CREATE, "x", "gpus=99999999999"),
                        "64 at most",
                        edit(QUEUE, CREATE, "x", "hosts=nowhere"),
                        "no node",
                        edit(QUEUE, MODIFY, "gpu", "denied-qos=gold"),
                        "QoS",
                        edit(SCHEDULER, DELETE, "scheduler", ""),
                        "exactly one")
                .forEach((edit, why) -> assertThat(visitor.order(edit)).contains(why));
        assertThat(settings()).isEqualTo(before);
    }

    @Test
    void nothingStartsWhileTheSchedulerIsPausedOrDown() {
        List<Action> back = change(new SchedulerAction(SchedulerAction.Verb.PAUSE, ""));
        pass(1800);
        assertThat(visitor.jobs()).noneMatch(this::startedSince);
        back.forEach(this::change);
        assertThat(visitor.jobs()).anyMatch(this::startedSince);

        change(new SchedulerAction(SchedulerAction.Verb.TAKE_OVER, "head2"));
        change(new SchedulerAction(SchedulerAction.Verb.SHUT_DOWN, ""));
        assertThat(visitor.order(visitor.submission("cores=1"))).contains("shut down");
        pass(30);
        assertThat(visitor.order(new SchedulerAction(SchedulerAction.Verb.RECONFIGURE, "")))
                .isEmpty();
        Control control = look().get(Part.CONTROL);
        assertThat(control.controllers())
                .containsExactly(
                        new Control.Controller("head1", true, false), new Control.Controller("head2", true, true));
        assertThat(control.services().getFirst().messages())
                .containsExactly("It was reconfigured at 2026-03-10T10:00:30Z.");
    }

    @Test
    void licencesRunOutAtTimesAndMemoryStrandsCores() {
        Set<Boolean> exhausted = new HashSet<>();
        Set<String> reasons = new HashSet<>();
        int stranded = 0;
        for (int look = 0; look < 20; look++) {
            pass(5 * 3600);
            Snapshot snapshot = look();
            List<License> licences = snapshot.get(Part.LICENSES);
            assertThat(licences).allMatch(one -> one.used() <= one.total());
            exhausted.add(licences.stream().anyMatch(one -> one.used().equals(one.total())));
            snapshot.get(Part.JOBS).forEach(job -> reasons.add(job.standing().reason()));
            stranded += snapshot.get(Part.NODES).stream()
                            .anyMatch(node -> node.state() == NodeState.MIXED
                                    && node.allocated().memoryBytes()
                                            >= 0.95 * node.installed().memoryBytes())
                    ? 1
                    : 0;
        }
        assertThat(exhausted).containsExactlyInAnyOrder(true, false);
        assertThat(reasons).contains("Licenses");
        assertThat(stranded).isGreaterThan(16);
    }

    @Test
    void afterAnyOrdersACheckpointGoesOnAsTheWorldItWasTakenFrom() {
        Random random = new Random(5);
        List<String> hosts =
                List.of("r03n[01-20]", "r09n[30-36],r10n[01-09]", "r13n[02-03]", "r16n[01-16]", "r05n01", "new[1-3]");
        for (int step = 0; step < 90; step++) {
            String nodes = pick(random, hosts);
            String queue = pick(random, List.of("long", "shared", "short", "gpu", "trial"));
            visitor.order(
                    switch (random.nextInt(9)) {
                        case 0, 1 ->
                            new NodeAction(pick(random, List.of(NodeVerb.values())), HostList.expand(nodes), "Trial");
                        case 2, 3 ->
                            edit(
                                    NODE,
                                    MODIFY,
                                    nodes,
                                    pick(
                                            random,
                                            List.of(
                                                    "queues=" + queue,
                                                    "weight=1",
                                                    "speed=0.5",
                                                    "max-jobs=2",
                                                    "max-load=20",
                                                    "features=x")));
                        case 8 -> edit(PolicyKind.POLICY, MODIFY, "policy", pick(random, POLICIES));
                        case 4 -> edit(NODE, pick(random, List.of(CREATE, DELETE)), nodes, "");
                        case 5 -> edit(QUEUE, pick(random, List.of(CREATE, CREATE, DELETE)), queue, "");
                        case 6 ->
                            edit(
                                    QUEUE,
                                    MODIFY,
                                    queue,
                                    pick(
                                            random,
                                            List.of(
                                                    "hosts=" + nodes,
                                                    "limit=30m",
                                                    "priority=90",
                                                    "state=stopped",
                                                    "groups=ml")));
                        default ->
                            visitor.submission("queue=" + queue + " duration=1h array=1-9 features=x86_64 start=+5h");
                    });
            pass(random.nextInt(1500));
            assertThat(visitor.nodes())
                    .allMatch(
                            node -> node.allocated().cores() <= node.installed().cores());
            if (step % 15 == 14) {
                assertThat(new Visitor(home, Visitor.START.plus(age)).state()).isEqualTo(visitor.state());
            }
        }
        pass(15 * 86_400);
        assertThat(visitor.jobs()).hasSizeBetween(100, 3000);
    }

    /** Makes a change, reads it back, and gives the way back. */
    private List<Action> change(Action action) {
        return visitor.change(action, this::look);
    }

    /** Where a job of one core starts, or else why it waits. */
    private String tried() {
        Job job = visitor.job(visitor.submit("cores=1"));
        visitor.order(new JobAction(JobVerb.CANCEL, List.of(job.id()), ""));
        return job.hosts() == null ? job.standing().reason() : job.hosts();
    }

    private boolean startedSince(Job job) {
        return job.state() == JobState.RUNNING && job.times().start().isAfter(Visitor.START);
    }

    private List<Object> settings() {
        Snapshot snapshot = look();
        return Stream.of(Equipment.values())
                .<Object>map(kind -> kind.entities(snapshot))
                .toList();
    }

    private Snapshot look() {
        return visitor.snapshot(Part.JOBS, Part.NODES, Part.QUEUES, Part.CONTROL, Part.LICENSES);
    }

    private Node node(String name) {
        return visitor.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void pass(long seconds) {
        age = age.plusSeconds(seconds);
        visitor.after(age);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
