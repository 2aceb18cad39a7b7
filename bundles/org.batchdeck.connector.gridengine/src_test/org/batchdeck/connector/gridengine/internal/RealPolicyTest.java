package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;
import static org.batchdeck.connector.gridengine.internal.Bed.BOB;
import static org.batchdeck.connector.gridengine.internal.Bed.ROOT;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.policy.JobPriority;
import org.batchdeck.connector.policy.Share;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealPolicyTest extends OnTheBed {
    private String found;

    @BeforeEach
    void remember() {
        found = configuration();
    }

    @AfterEach
    void allIsAsItWasFound() {
        assertThat(configuration()).isEqualTo(found);
    }

    @Test
    void weightsAndAShareTreeGiveThePrioritiesThatQstatShows() throws Unfinished {
        // Submitting gives each of them the record that a node of the tree needs.
        String wide = ALICE.submit("-P", "physics", "-pe", "mpi", "40");
        String low = BOB.submit("-p", "-512", "-l", "gpu=3", "-t", "1-2");
        BOB.submit("-h");
        EditAction weights = edit(
                "policy",
                MODIFY,
                "policy",
                "weight-tickets-share",
                "1000",
                "halftime",
                "24",
                "weight-priority",
                "0.75",
                "usage-weight-mem",
                "0.25",
                "policy-hierarchy",
                "so",
                "load-formula",
                "-slots",
                "default-duration",
                "2h",
                "share-override-tickets",
                "no",
                "halflife-decay-list",
                "io=-1",
                "job-load-adjustments",
                "np_load_avg=0.50",
                "max-aj-instances",
                "77");
        assertThat(refusal(ALICE, weights)).contains("manager");
        Outcome weighed = done(weights);
        assertThat(qconf("-ssconf -sconf global"))
                .contains(
                        "weight_tickets_share 1000",
                        "halftime 24",
                        "weight_priority 0.750000",
                        "cpu=1.000000,mem=0.250000,io=0.000000",
                        "policy_hierarchy SO",
                        "load_formula -slots",
                        "default_duration 02:00:00",
                        "share_override_tickets FALSE",
                        "halflife_decay_list io=-1",
                        "max_aj_instances 77");
        Outcome planted = done(
                edit("share-node", CREATE, "/physics", "shares", "3", "below", "alice=4,default=1"),
                edit("share-node", CREATE, "/rest/lab/bob", "shares", "2"));
        String tree = tree();
        assertThat(tree)
                .isEqualTo("/=1 /physics/alice=4 /physics/default=1 /physics=3 /rest/lab/bob=2 /rest/lab=1 /rest=1");
        assertThat(read(Part.SHARES))
                .extracting(one -> one.holder().words(), Share::account, Share::target)
                .contains(
                        tuple("account physics", null, 0.75),
                        tuple("user alice", "physics", 0.6),
                        tuple("share-node /rest/lab", "/rest", 0.25),
                        tuple("user bob", "/rest/lab", 0.25));
        assertThat(read(Part.SHARES)).allMatch(one -> one.usage() != null && one.coreSeconds() != null);

        checkPriorities(wide, low);
        if (isThorough()) {
            reshapeTheTree();
            assertThat(tree()).isEqualTo(tree);
        }
        undo(ROOT, planted);
        undo(ROOT, weighed);
    }

    /** Whether to take the slow rounds of deleting and restoring too. */
    boolean isThorough() {
        return false;
    }

    private void checkPriorities(String wide, String low) {
        Bed.await(
                "a pass with the tree",
                () -> read(Part.PRIORITIES).stream()
                                .filter(job -> job.terms().stream()
                                        .anyMatch(term -> term.name().equals("Share tree") && term.points() > 0))
                                .count()
                        == 3);
        List<JobPriority> priorities = read(Part.PRIORITIES);
        assertThat(priorities).extracting(JobPriority::job).containsExactly(wide, low + ".1", low + ".2");
        assertThat(priorities)
                .allSatisfy(job -> assertThat(job.terms().stream()
                                .mapToDouble(JobPriority.Term::points)
                                .sum())
                        .isCloseTo(job.total(), within(2e-5)));
        assertThat(priorities.getLast().terms())
                .filteredOn(term -> term.name().equals("POSIX priority"))
                .extracting(JobPriority.Term::value, JobPriority.Term::points)
                .containsExactly(tuple(0.25, 0.1875));
    }

    private void reshapeTheTree() {
        assertThatThrownBy(() -> preview(ROOT, edit("share-node", CREATE, "/physics/nobody")))
                .hasMessageContaining("user record called nobody");

        undo(ROOT, done(edit("share-node", MODIFY, "/rest", "shares", "9", "below", "default=1")));
        undo(ROOT, done(edit("share-node", MODIFY, "/physics", "below", "default=1,lab=2,lab/alice=1")));
        assertThat(warnings(edit("share-node", DELETE, "/physics")))
                .contains("deleted too: /physics/alice, /physics/default");
        undo(ROOT, done(edit("share-node", DELETE, "/rest").only(List.of("/rest", "/rest/lab/bob", "/physics"))));
    }

    @Test
    void complexesEnvironmentsAndHostGroupsAreEditedAndTakenBack() throws Unfinished {
        Outcome made = done(
                edit("complex", CREATE, "seats", "consumable", "job", "urgency", "-5", "default", "0"),
                edit("complex", CREATE, "site", "type", "restring", "shortcut", "loc"),
                edit(
                        "parallel-environment",
                        CREATE,
                        "quad",
                        "allocation-rule",
                        "4",
                        "user-lists",
                        "arusers,deadlineusers",
                        "start-proc-args",
                        "/bin/true $pe_hostfile"),
                edit("host-group", CREATE, "@left", "hosts", "n1"),
                edit("host-group", CREATE, "@both", "hosts", "n2", "host-groups", "@left"));
        assertThat(qconf("-sc -sp quad -shgrp @both"))
                .contains(
                        "seats seats INT <= YES JOB 0 -5",
                        "site loc RESTRING == YES NO NONE 0",
                        "slots 9999 user_lists arusers deadlineusers",
                        "/bin/true $pe_hostfile",
                        "allocation_rule 4",
                        "hostlist n2 @left");
        String whole = configuration();
        Outcome changed = done(
                edit("complex", MODIFY, "seats", "type", "memory", "default", "1G", "urgency", ""),
                edit(
                        "parallel-environment",
                        MODIFY,
                        "quad",
                        "start-proc-args",
                        "",
                        "control-slaves",
                        "yes",
                        "allocation-rule",
                        "$fill_up"),
                edit("host-group", MODIFY, "@both", "hosts", "n[1-2]", "host-groups", ""));
        assertThat(qconf("-sc -sp quad -shgrp @both"))
                .contains(
                        "seats seats MEMORY <= YES JOB 1G 0",
                        "start_proc_args NONE",
                        "$fill_up control_slaves TRUE",
                        "hostlist n1 n2");
        undo(ROOT, changed);
        assertThat(configuration()).isEqualTo(whole);
        if (isThorough()) {
            deleteAndRestore();
            assertThat(configuration()).isEqualTo(whole);
            growAClosedQueue();
        }
        undo(ROOT, made);
    }

    private void deleteAndRestore() throws Unfinished {
        assertThatThrownBy(() -> preview(ROOT, edit("host-group", MODIFY, "@left", "host-groups", "@both")))
                .hasMessageContaining("in itself");

        String job = ALICE.submit("-h", "-l", "loc=x", "-pe", "pair", "2");
        assertThat(warnings(edit("complex", DELETE, "site").only(List.of("site", "gpu"))))
                .contains("named by node n1", "without it: " + job);
        assertThat(warnings(edit("parallel-environment", DELETE, "pair")))
                .contains("queue all.q, queue short.q", "without it: " + job);
        assertThat(warnings(edit("host-group", DELETE, "@left").only(List.of("@left", "@allhosts"))))
                .contains("queue all.q, host group @both");
        assertThat(refusal(ROOT, edit("complex", DELETE, "gpu"))).contains("still referenced");
        Bed.empty();
        undo(
                ROOT,
                done(
                        edit("complex", DELETE, "seats").only(List.of("seats", "site")),
                        edit("parallel-environment", DELETE, "quad"),
                        edit("host-group", DELETE, "@left").only(List.of("@left", "@both"))));
    }

    private void growAClosedQueue() {
        Outcome closed = done(edit("queue", CREATE, "shut.q", "host-groups", "@left", "state", "closed"));
        Outcome grown = done(edit("host-group", MODIFY, "@left", "hosts", "n1,n2"));
        assertThat(ROOT.run("qselect", "-q", "shut.q", "-qs", "d").lines())
                .containsExactlyInAnyOrder("shut.q@n1", "shut.q@n2");
        undo(ROOT, grown);
        undo(ROOT, closed);
    }

    private <T> T read(Part<T> part) {
        return cluster(ROOT).fresh(Set.of(part)).get(part);
    }

    private String warnings(EditAction edit) {
        return String.join(" ", preview(ROOT, edit).warnings());
    }

    private static String tree() {
        return ROOT.run("/bin/sh", "-c", "$0/bin/qconf -rsstnode Root; true", System.getenv(Bed.VARIABLE))
                .lines()
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private static String configuration() {
        return qconf("-ssconf -sconf global -sc -spl -shgrpl")
                + ROOT.run(
                        "/bin/sh",
                        "-c",
                        "q=$0/bin/qconf; $q -sstree; $q -sp quad; $q -shgrp @both; true",
                        System.getenv(Bed.VARIABLE));
    }
}
