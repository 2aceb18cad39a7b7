package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.live.Bed.ALICE;
import static org.batchdeck.connector.slurm.internal.live.Bed.ROOT;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.change.SchedulerAction.Verb;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeDetails.Mark;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealResourcesTest {
    private static final String AWKWARD = "\"fan\" State=IDLE Comment=x|é [bob@1] $HOME \"";

    @TempDir
    private Path folder;

    private Operator root;

    @BeforeEach
    void connect() throws IOException {
        root = new Operator(ROOT, folder);
    }

    @AfterEach
    void tidy() {
        root.close();
        Bed.empty();
    }

    @Test
    void readsAndActsOnNodesAndLicences() throws IOException {
        ROOT.run(
                "sacctmgr",
                "-i",
                "add",
                "resource",
                "name=cfd",
                "server=flex",
                "count=10",
                "type=license",
                "cluster=bed",
                "percentallowed=50");
        try {
            Bed.await(
                    "the remote licence",
                    () -> ROOT.run("scontrol", "show", "licenses").contains("cfd@flex"));
            String job = ALICE.submit("-pgpu", "--gres=gpu:1", "-Lmatlab:3,cfd@flex", "--no-requeue");
            takesNodesOutOfServiceAndBack();
            keepsFreeTextApart();
            Bed.awaitRunning(job);
            assertThat(node("g0001").details().consumables())
                    .isEqualTo(Map.of("gpu:fake", new NodeDetails.Consumable(2, 1.0)));
            assertThat(ALICE.read(Part.LICENSES).get(Part.LICENSES))
                    .extracting(
                            License::name,
                            License::server,
                            License::total,
                            License::used,
                            license -> license.holders().stream()
                                    .map(one -> one.user() + " " + one.job() + " " + one.count())
                                    .toList())
                    .containsExactlyInAnyOrder(
                            tuple("ansys", null, 2L, 0L, List.of()),
                            tuple("matlab", null, 4L, 3L, List.of("alice " + job + " 3")),
                            tuple("cfd@flex", "flex", 5L, 1L, List.of("alice " + job + " 1")));
            waitsForTheJobUnlessMarkedDown(job);
            rebootsAndPowers();
        } finally {
            Bed.empty();
            ROOT.run("sacctmgr", "-i", "delete", "resource", "name=cfd", "server=flex");
            ROOT.run("sinfo", "-hN", "-tdrain,down,future", "-o%N")
                    .lines()
                    .distinct()
                    .forEach(name -> ROOT.run("scontrol", "update", "NodeName=" + name, "State=RESUME"));
            awaitAnswers();
        }
    }

    @Test
    void controlsTheController() throws IOException {
        assertThat(control().services())
                .extracting(Control.Service::id, Control.Service::address, Control.Service::up)
                .contains(tuple("scheduler", "head:16817", true), tuple("accounting", "127.0.0.1:16819", true));
        Path log = Bed.folder().resolve("log/slurmctld.log");
        root.does(new SchedulerAction(Verb.ROTATE_LOG, ""));
        assertThat(log).content().contains("Set debug level").doesNotContain("Running as primary");
        assertThat(log.resolveSibling("slurmctld.log.old")).isNotEmptyFile();

        ROOT.run("scontrol", "update", "PartitionName=gpu", "Nodes=");
        assertThat(node("g0001").queues()).isEmpty();
        root.does(new SchedulerAction(Verb.RECONFIGURE, ""));
        assertThat(ROOT.run("sinfo", "-h", "-pgpu", "-o%N")).isEqualTo("g0001");

        ROOT.run("bed", "mode", "backup");
        try {
            assertThat(control().controllers())
                    .containsExactly(
                            new Control.Controller("head", true, true), new Control.Controller("spare", true, false));
            root.does(new SchedulerAction(Verb.TAKE_OVER, "spare"));
            assertThat(ping()).contains("head is DOWN", "spare is UP");
            root.does(new SchedulerAction(Verb.SHUT_DOWN, ""));
            assertThat(ping()).contains("spare is DOWN");
            assertThat(ROOT.run("inside", "ss", "-Hltn", "sport = :17001"))
                    .as("a node's daemon")
                    .isNotEmpty();
        } finally {
            ROOT.run("bed", "mode", "normal");
        }
    }

    private void takesNodesOutOfServiceAndBack() throws IOException {
        try (Operator alice = new Operator(ALICE, folder)) {
            assertThat(alice.fails(action(NodeVerb.DRAIN, "mine", "c0001"))).contains("Invalid user");
        }
        Outcome drain = root.does(action(NodeVerb.DRAIN, AWKWARD, "c0001", "c0002"));
        assertThat(state("c0002")).isEqualTo("idle+drain " + AWKWARD);
        assertThat(node("c0002").details().times().withdrawnBy()).isEqualTo("root");
        Outcome down = root.does(action(NodeVerb.DOWN, "dead", "c0002"));
        Outcome resume = root.does(action(NodeVerb.RESUME, "", "c0002"));
        assertThat(state("c0002")).isEqualTo("idle none");
        root.undoes(resume);
        assertThat(state("c0002")).isEqualTo("down+drain dead");
        Outcome undrain = root.does(action(NodeVerb.UNDRAIN, "", "c0002"));
        assertThat(state("c0002")).isEqualTo("down dead");
        root.undoes(undrain);
        root.undoes(down);
        assertThat(state("c0002")).isEqualTo("idle+drain " + AWKWARD);
        root.undoes(drain);
        assertThat(List.of(state("c0001"), state("c0002"))).containsOnly("idle none");
    }

    private static void keepsFreeTextApart() {
        String reason = "a=b\nComment=c\nNodeName=d";
        String comment = "one\n\nNodeName=ghost State=DOWN\n   Reason=none";
        String pasted =
                "see\n\n" + ROOT.run("scontrol", "show", "node", "c0001").replace("State=IDLE", "State=DOWN");
        ROOT.run(
                "scontrol",
                "update",
                "NodeName=c0002",
                "State=DRAIN",
                "Reason=" + reason,
                "Comment=" + comment,
                "Extra=" + pasted);
        ROOT.run("scontrol", "update", "NodeName=c0003", "State=FUTURE");
        try {
            awaitAnswers();
            assertThat(ALICE.read(Part.NODES).get(Part.NODES))
                    .extracting(
                            Node::name,
                            Node::reason,
                            node -> node.extra().get("Comment"),
                            node -> node.details().marks())
                    .containsExactly(
                            tuple("c0001", null, null, Set.of()),
                            tuple("c0002", reason, comment, Set.of(Mark.DRAIN)),
                            tuple("c0003", null, null, Set.of(Mark.FUTURE)),
                            tuple("g0001", null, null, Set.of()));
        } finally {
            ROOT.run("scontrol", "update", "NodeName=c[0002-0003]", "State=RESUME", "Comment=", "Extra=");
        }
    }

    private void waitsForTheJobUnlessMarkedDown(String job) {
        Outcome reboot = root.does(action(NodeVerb.REBOOT, "", "g0001"));
        assertThat(state("g0001")).contains("+drain", "+reboot_requested");
        root.undoes(reboot);
        assertThat(state("g0001")).isEqualTo("mixed none");
        assertThat(ROOT.job(job).state()).isEqualTo(JobState.RUNNING);
        Outcome down = root.does(action(NodeVerb.DOWN, "dead", "g0001"));
        assertThat(ROOT.run("squeue", "-h", "-tR", "-o%i")).isEmpty();
        root.undoes(down);
    }

    private void rebootsAndPowers() {
        Instant booted = node("c0001").details().times().booted();
        root.does(action(NodeVerb.DRAIN, "window", "c0002"));
        root.does(action(NodeVerb.DOWN, "dead", "c0003"));
        Outcome off = root.does(action(NodeVerb.POWER_OFF, "", "g0001"));
        root.does(action(NodeVerb.REBOOT, "", "c0001", "c0002", "c0003"));
        Bed.await("the reboots", () -> !ROOT.run("scontrol", "show", "node").contains("REBOOT_"));
        assertThat(node("c0001").details().times().booted()).isAfter(booted);
        assertThat(state("c0001")).isEqualTo("idle none");
        assertThat(state("c0002")).startsWith("idle+drain window");
        assertThat(state("c0003")).startsWith("down dead");
        root.does(new NodeAction(NodeVerb.RESUME, List.of("c0002"), "", "window"));
        root.does(action(NodeVerb.REVIVE, "", "c0003"));

        Bed.await(
                "the power to go",
                () -> state("g0001").contains("powered_down")
                        && ROOT.run("inside", "ss", "-Hltn", "sport = :17000").isEmpty());
        assertThat(node("g0001").state()).isEqualTo(NodeState.ASLEEP);
        root.undoes(off);
        Bed.await("the power to come", () -> state("g0001").equals("idle none"));
    }

    private static NodeAction action(NodeVerb verb, String reason, String... nodes) {
        return new NodeAction(verb, List.of(nodes), reason);
    }

    /** A resumed node counts as silent for a moment. */
    private static String state(String node) {
        return ROOT.run("sinfo", "-hN", "-n" + node, "-OStateComplete: ,Reason:")
                .lines()
                .findFirst()
                .orElseThrow()
                .replace("+not_responding", "")
                .strip();
    }

    private static void awaitAnswers() {
        Bed.await("every node to answer", () -> !ROOT.run("sinfo", "-h", "-o%t").contains("*"));
    }

    private static Node node(String name) {
        return ROOT.read(Part.NODES).get(Part.NODES).stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static Control control() {
        return ROOT.read(Part.CONTROL).get(Part.CONTROL);
    }

    private static String ping() {
        return ROOT.run("inside", "sh", "-c", "scontrol ping || true");
    }
}
