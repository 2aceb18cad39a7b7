package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;
import static org.batchdeck.connector.gridengine.internal.Bed.ROOT;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.EditAction.Verb;
import org.batchdeck.connector.gridengine.internal.notation.Stanzas;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** On the bed, all.q has both hosts through a group, and short.q names n1. */
@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealResourcesTest extends OnTheBed {
    private String found;

    @BeforeEach
    void remember() {
        found = configuration();
    }

    @AfterEach
    void allIsAsItWasFound() {
        assertThat(configuration().lines())
                .containsExactlyElementsOf(found.lines().toList());
        assertThat(disabled()).isEmpty();
    }

    @Test
    void drainsAndClosedQueuesLeaveEachOtherAlone() {
        assertThat(refusal(ALICE, node(NodeVerb.DRAIN, "n2"))).contains("no permission");
        Outcome drained = done(node(NodeVerb.DRAIN, "n2"));
        Outcome closed = done(state("all.q", "closed"));
        assertThat(disabled()).containsExactly("all.q@n1", "all.q@n2");
        assertThat(drained()).containsExactly("n2");
        undo(ROOT, closed);
        assertThat(disabled()).containsExactly("all.q@n2");

        done(state("all.q", "stopped"));
        assertThat(preview(ROOT, node(NodeVerb.RESUME, "n2")).warnings())
                .singleElement()
                .asString()
                .contains("stays so", "all.q");
        undo(ROOT, drained);
        assertThat(disabled()).containsExactly("all.q@n1", "all.q@n2");
        assertThat(drained()).isEmpty();
        done(node(NodeVerb.DRAIN, "n1"));
        done(state("all.q", "open"));
        assertThat(disabled()).containsExactly("all.q@n1", "short.q@n1");
        Outcome resumed = done(node(NodeVerb.RESUME, "n1"));
        assertThat(disabled()).isEmpty();
        undo(ROOT, undo(ROOT, resumed));

        ROOT.run("qmod", "-d", "all.q");
        undo(ROOT, done(node(NodeVerb.DRAIN, "n1", "n2")));
        assertThat(disabled()).containsExactly("all.q@n1", "all.q@n2");
        done(state("all.q", "open"));
    }

    @Test
    void aNodeIsEdited() {
        ROOT.run("qconf", "-rattr", "queue", "load_thresholds", "np_load_avg=900", "all.q");
        EditAction edit = edit(
                "node",
                Verb.MODIFY,
                "n2",
                "features",
                "fast",
                "queues",
                "all.q,short.q",
                "weight",
                "7",
                "cores",
                "3",
                "memory",
                "1536M",
                "gpus",
                "4",
                "complex-values",
                "h_vmem=2G",
                "max-load",
                "800.5",
                "max-cores-per-queue",
                "2",
                "max-cores-per-user",
                "1",
                "usage-scaling",
                "cpu=1.5",
                "accounts",
                "physics");
        assertThat(refusal(ALICE, edit)).contains("manager");
        Outcome edited = done(edit);
        assertThat(shown("-se", "n2"))
                .contains(
                        "fast=true",
                        "slots=3",
                        "mem_free=1536M",
                        "gpu=4",
                        "h_vmem=2G",
                        "cpu=1.500000",
                        "projects physics")
                .doesNotContain("ssd");
        assertThat(shown("-sq", "all.q"))
                .contains(
                        "seq_no 0,[n2=7]",
                        "slots 4,[n2=2]",
                        "[n2=np_load_avg=900,load_avg=800.5]",
                        "hostlist @allhosts\n");
        assertThat(shown("-sq", "short.q")).contains("hostlist n1 n2", "seq_no 1,[n2=7]");
        Outcome quota = done(edit("node", Verb.MODIFY, "n2", "max-cores-per-user", "2"));
        assertThat(shown("-srqs")).contains("users {*} hosts n2 to slots=2");
        undo(ROOT, quota);
        undo(ROOT, edited);
        assertThat(shown("-sq", "all.q")).doesNotContain("[");

        ROOT.run("qconf", "-rattr", "queue", "load_thresholds", "NONE", "all.q");
        forget("fast");

        assertThat(refusal(ROOT, edit("node", Verb.MODIFY, "n1", "queues", "short.q")))
                .contains("all.q has it through a host group");
        assertThatThrownBy(() -> preview(ROOT, edit("node", Verb.MODIFY, "n1", "features", "gpu")))
                .hasMessageContaining("not a boolean");
        assertThatThrownBy(() -> preview(ROOT, edit("node", Verb.MODIFY, "n2", "features", "a")))
                .hasMessageContaining("shortcut of the resource arch");
    }

    @Test
    void aNodeIsAddedAheadOfItsArrivalAndDeleted() {
        assertThat(refusal(ROOT, edit("node", Verb.CREATE, "nowhere"))).contains("resolve");

        Outcome closed = done(state("short.q", "stopped"));
        Outcome added = done(edit(
                "node",
                Verb.CREATE,
                "spare",
                "host-groups",
                "@allhosts",
                "queues",
                "all.q,short.q",
                "weight",
                "3",
                "features",
                "ssd",
                "max-cores-per-user",
                "1"));
        assertThat(disabled()).containsExactly("short.q@n1", "short.q@spare");
        assertThat(read(Part.NODES).getLast().details().marks()).containsExactly(NodeDetails.Mark.FUTURE);
        String withIt = configuration();
        Outcome deleted = done(edit("node", Verb.DELETE, "spare"));
        assertThat(shown("-sel")).isEqualTo("n1\nn2");
        undo(ROOT, deleted);
        assertThat(configuration()).isEqualTo(withIt);
        undo(
                ROOT,
                done(edit("node", Verb.MODIFY, "n2", "host-groups", "", "queues", "short.q")
                        .only(List.of("n2", "spare"))));
        undo(ROOT, added);
        undo(ROOT, closed);
    }

    @Test
    void aQueueIsCreatedEditedAndDeleted() {
        EditAction create = edit(
                "queue",
                Verb.CREATE,
                "new.q",
                "hosts",
                "n1",
                "slots",
                "3",
                "limit",
                "90m",
                "accounts",
                "physics",
                "pe-list",
                "smp,mpi",
                "prolog",
                "/bin/echo $job_id; `id`");
        assertThat(refusal(ALICE, create)).contains("manager");
        Outcome drained = done(node(NodeVerb.DRAIN, "n2"));
        Outcome created = done(create);
        assertThat(shown("-sq", "new.q"))
                .contains(
                        "hostlist n1\n",
                        "slots 3\n",
                        "h_rt 01:30:00",
                        "projects physics",
                        "pe_list smp mpi",
                        "prolog /bin/echo $job_id; `id`");
        ROOT.run("qconf", "-rattr", "queue", "slots", "9", "new.q@n1");
        String before = shown("-sq", "new.q");
        EditAction edit = edit(
                "queue",
                Verb.MODIFY,
                "new.q",
                "host-groups",
                "@allhosts",
                "slots",
                "5",
                "limit",
                "",
                "user-lists",
                "arusers",
                "rerun",
                "yes",
                "h-vmem",
                "3G",
                "load-thresholds",
                "np_load_avg=900.50",
                "qtype",
                "batch",
                "nice",
                "-5",
                "prolog",
                "");
        assertThat(preview(ROOT, edit).warnings()).containsExactly("These keep their own slots in new.q: n1.");
        Outcome edited = done(edit);
        assertThat(shown("-sq", "new.q"))
                .contains(
                        "hostlist n1 @allhosts",
                        "slots 5,[n1=9]",
                        "h_rt INFINITY",
                        "user_lists arusers",
                        "rerun TRUE",
                        "h_vmem 3G",
                        "qtype BATCH\n",
                        "priority -5");
        assertThat(disabled()).containsExactly("all.q@n2", "new.q@n2");
        undo(ROOT, edited);
        assertThat(shown("-sq", "new.q")).isEqualTo(before);

        EditAction delete = edit("queue", Verb.DELETE, "new.q");
        assertThat(preview(ROOT, delete).warnings())
                .containsExactly("Undo would create new.q again without its slots for some nodes.");
        undo(ROOT, done(delete));
        assertThat(shown("-sq", "new.q")).isEqualTo(before.replace(",[n1=9]", ""));
        undo(ROOT, created);
        undo(ROOT, drained);
    }

    @Test
    void consumablesAndLicencesAreCountedAndTheSchedulerIsControlled() {
        ROOT.run("qconf", "-mattr", "exechost", "complex_values", "gpu=9", "global");
        String job = ALICE.submit("-l", "gpu=1", "-q", "all.q@n1", "-pe", "smp", "2");
        String other = ALICE.submit("-l", "mem_free=1G", "-q", "all.q@n2", "-pe", "smp", "2");
        EditAction edit = edit(
                "scheduler",
                Verb.MODIFY,
                "scheduler",
                "log-level",
                "log_info",
                "admin-mail",
                "ops@example.org",
                "finished-jobs",
                "7",
                "node-timeout",
                "10m",
                "max-reservation",
                "3",
                "reporting-params",
                "accounting=true,flush_time=00:00:03");
        assertThat(refusal(ALICE, edit)).contains("manager");
        Outcome edited = done(edit);
        assertThat(shown("-sconf", "global", "-ssconf"))
                .contains(
                        "loglevel log_info",
                        "administrator_mail ops@example.org",
                        "max_unheard 00:10:00",
                        "max_reservation 3",
                        "accounting=true flush_time=00:00:03");
        undo(ROOT, edited);
        Bed.await(job, "r");
        Bed.await(other, "r");
        License license = read(Part.LICENSES).getFirst();
        ROOT.run("qconf", "-dattr", "exechost", "complex_values", "gpu", "global");
        assertThat(license).extracting("name", "total", "used").containsExactly("gpu", 9L, 1L);
        assertThat(license.holders())
                .singleElement()
                .extracting("user", "host", "job")
                .containsExactly("alice", "n1", job);
        List<Node> nodes = read(Part.NODES);
        assertThat(nodes.getFirst().details().consumables())
                .isEqualTo(Map.of("gpu", new NodeDetails.Consumable(2, 1.0)));
        assertThat(nodes.getLast())
                .extracting("allocated.memoryBytes", "installed.gpus", "details.hardware.os")
                .containsExactly(2L << 30, 0, "Linux");
        assertThat(nodes.getLast().features()).contains("ssd");

        SchedulerAction pause = new SchedulerAction(SchedulerAction.Verb.PAUSE, "");
        assertThat(refusal(ALICE, pause)).contains("manager");
        assertThat(refusal(ALICE, new SchedulerAction(SchedulerAction.Verb.SHUT_DOWN, "")))
                .contains("manager");
        Outcome paused = done(pause);
        assertThat(shown("-secl")).doesNotContain("scheduler");
        assertThat(read(Part.CONTROL).controllers()).containsExactly(new Control.Controller("head", true, true));
        undo(ROOT, paused);
        Bed.await(ALICE.submit(), "r");
    }

    private Outcome done(Action action) {
        return allDone(apply(ROOT, List.of(action)));
    }

    private <T> T read(Part<T> part) {
        return cluster(ALICE).fresh(Set.of(part)).get(part);
    }

    private List<String> drained() {
        return read(Part.NODES).stream()
                .filter(node -> node.is(NodeDetails.Mark.DRAIN))
                .map(Node::name)
                .toList();
    }

    private static NodeAction node(NodeVerb verb, String... hosts) {
        return new NodeAction(verb, List.of(hosts), "");
    }

    private EditAction state(String queue, String state) {
        return edit("queue", Verb.MODIFY, queue, "state", state);
    }

    private static List<String> disabled() {
        return ROOT.run("qstat", "-f", "-qs", "d", "-u", "nobody")
                .lines()
                .filter(line -> line.contains("@"))
                .map(line -> line.split(" ", 2)[0])
                .sorted()
                .toList();
    }

    private static String shown(String... options) {
        return Stanzas.unwrapped(ROOT.run(
                        Stream.concat(Stream.of("qconf"), Stream.of(options)).toArray(String[]::new)))
                .replaceAll(" +", " ");
    }

    /** Every word that qconf shows, but the load. The entries of a line may come in any order. */
    private static String configuration() {
        return shown(
                        "-sq",
                        "all.q",
                        "-sq",
                        "short.q",
                        "-sql",
                        "-se",
                        "n1",
                        "-se",
                        "n2",
                        "-se",
                        "global",
                        "-sel",
                        "-shgrpl",
                        "-shgrp",
                        "@allhosts",
                        "-sconf",
                        "global",
                        "-ssconf",
                        "-sc")
                .lines()
                .filter(line -> !line.startsWith("load_values"))
                .map(line -> Stream.of(line.split("[ ,]")).sorted().collect(Collectors.joining(" ")))
                .collect(Collectors.joining("\n"));
    }

    private static void forget(String resource) {
        ROOT.run("inside", "sh", "-ec", "f=$(mktemp); qconf -sc | grep -v \"^$0 \" >$f; qconf -Mc $f; rm $f", resource);
    }
}
