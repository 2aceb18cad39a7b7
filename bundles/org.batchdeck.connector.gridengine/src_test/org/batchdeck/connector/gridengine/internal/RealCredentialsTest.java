package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;
import static org.batchdeck.connector.gridengine.internal.Bed.ALICE;
import static org.batchdeck.connector.gridengine.internal.Bed.BOB;
import static org.batchdeck.connector.gridengine.internal.Bed.ROOT;

import java.util.List;
import java.util.Set;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.transport.Unfinished;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** On the bed, physics is open to everyone, and secret to the access list arusers, which has alice. */
@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealCredentialsTest extends OnTheBed {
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
    void aNewGroupIsAdmittedLimitedAndTakenBack() throws Unfinished {
        assertThat(cluster(ROOT).session().unknownUsers(List.of("carol", "nobody-at-all", "0", "-g")))
                .containsExactly("nobody-at-all", "0", "-g");
        assertThat(apply(
                                ALICE,
                                List.of(
                                        edit("account", CREATE, "chem", "max-cores", "1"),
                                        edit("user", MODIFY, "alice", "level", "administrator"),
                                        edit("access-list", DELETE, "deadlineusers")))
                        .rows())
                .hasSize(3)
                .allMatch(row -> row.result().verdict() == Result.Verdict.FAILED
                        && row.result().remark().contains("alice"));
        Outcome group = done(
                edit(
                        "account",
                        CREATE,
                        "chem",
                        "share",
                        "30",
                        "override-tickets",
                        "5",
                        "max-cores",
                        "1",
                        "max-gpus",
                        "1"),
                edit(
                                "user",
                                CREATE,
                                "dora",
                                "account-list",
                                "chem",
                                "default-account",
                                "chem",
                                "share",
                                "7",
                                "level",
                                "operator",
                                "max-cores",
                                "9")
                        .only(List.of("dora", "ed")),
                edit("group", CREATE, "hpc", "account-list", "chem"),
                edit("account", MODIFY, "secret", "members", "alice"));
        assertThat(qconf("-sprj chem -su batchdeck_project.chem -suser dora -so"))
                .contains(
                        "fshare 30",
                        "oticket 5",
                        "acl batchdeck_project.chem",
                        "entries dora,ed,@hpc",
                        "fshare 7",
                        "default_project chem",
                        "dora ed");
        assertThat(qconf("-srqs")).contains("limit projects chem to gpu=1,slots=1", "limit users ed to slots=9");

        String first = BOB.submit("-P", "chem");
        String second = BOB.submit("-P", "chem");
        Bed.await(ALICE.submit(), "r");
        assertThat(Bed.states()).containsEntry(first, "r").containsEntry(second, "qw");
        Bed.await("the reason", () -> ROOT.run("qstat", "-j", second).contains("batchdeck_project.chem/1"));
        assertThat(cluster(ROOT).fresh(Set.of(Part.LIMITS)).get(Part.LIMITS))
                .filteredOn(limit -> limit.holder().name().equals("chem"))
                .extracting(limit -> limit.setting() + " " + limit.used() + " of " + limit.hard())
                .containsExactlyInAnyOrder("max-cores 1.0 of 1.0", "max-gpus 0.0 of 1.0");

        assertThat(String.join(
                        " ", preview(ROOT, edit("account", DELETE, "chem")).warnings()))
                .contains("2 jobs", "still named by user dora");
        assertThat(refusal(ROOT, edit("account", DELETE, "chem"))).contains("still referenced");
        assertThat(qconf("-srqs batchdeck_project.chem")).contains("slots=1");
        Bed.empty();
        String whole = configuration();
        undo(ROOT, done(edit("user", DELETE, "dora").only(List.of("dora", "ed")), edit("account", DELETE, "chem")));
        assertThat(configuration().split("[ ,]")).containsExactlyInAnyOrder(whole.split("[ ,]"));

        undo(ROOT, group);
    }

    @Test
    void aGpuLimitHoldsAJobBackUntilItIsLifted() throws Unfinished {
        Outcome limited = done(edit("account", MODIFY, "physics", "max-gpus", "1"));
        String first = BOB.submit("-P", "physics", "-l", "gpu=1", "-pe", "smp", "2");
        Bed.await(first, "r");
        String second = ALICE.submit("-P", "physics", "-l", "gpu=1");
        Bed.await("the reason", () -> ROOT.run("qstat", "-j", second).contains("batchdeck_project.physics/1"));
        assertThat(cluster(ROOT).fresh(Set.of(Part.LIMITS)).get(Part.LIMITS))
                .extracting(limit -> limit.setting() + " " + limit.used() + " of " + limit.hard())
                .containsExactly("max-gpus 1.0 of 1.0");
        undo(ROOT, limited);
        Bed.await(second, "r");
        Bed.empty();
    }

    @Test
    void listsQuotasAndLevelsAreEditedAndTakenBack() {
        Outcome made = done(
                edit("access-list", CREATE, "staff", "members", "dora,@hpc"),
                edit("department", CREATE, "sales", "members", "dora", "share", "4"),
                edit("department", CREATE, "stores", "also-access-list", "yes"),
                edit(
                        "quota",
                        CREATE,
                        "caps",
                        "rules",
                        "name few hosts !n1, @allhosts users {!bob,*} to slots=2, h_rt=1:0:0; limit to mem_free=4G",
                        "comment",
                        "Für $all; 100%: (x)"),
                edit("quota", CREATE, "other", "rules", "users dora to slots=1", "disabled", "yes"));
        assertThat(qconf("-su staff,sales,stores -srqs"))
                .contains(
                        "entries dora,@hpc",
                        "type DEPT fshare 4",
                        "type ACL DEPT",
                        "Für $all; 100%: (x)",
                        "limit name few users {*,!bob} hosts @allhosts,!n1 to slots=2,h_rt=3600",
                        "limit to mem_free=4G",
                        "enabled FALSE");
        String whole = configuration();
        Outcome changed = done(
                edit(
                        "user",
                        MODIFY,
                        "dora",
                        "department",
                        "stores",
                        "access-lists",
                        "staff,deadlineusers",
                        "level",
                        "administrator",
                        "record",
                        "automatic",
                        "override-tickets",
                        "3"),
                edit(
                        "account",
                        MODIFY,
                        "physics",
                        "open",
                        "no",
                        "user-lists",
                        "staff,arusers",
                        "xuser-lists",
                        "sales",
                        "share",
                        ""),
                edit("department", MODIFY, "sales", "also-access-list", "yes", "override-tickets", "8"),
                edit("quota", MODIFY, "caps", "rules", "projects {*} to gpu=1", "disabled", "yes", "comment", ""));
        assertThat(qconf("-su sales,stores -sm -suser dora -sprj physics -srqs"))
                .contains(
                        "type ACL DEPT fshare 4 oticket 8 entries NONE",
                        "entries dora",
                        "dora root",
                        "oticket 3",
                        "fshare 0 acl staff arusers xacl sales",
                        "description NONE enabled FALSE limit projects {*} to gpu=1",
                        "name other");

        undo(ROOT, changed);
        undo(
                ROOT,
                done(
                        edit("quota", DELETE, "caps").only(List.of("caps", "other")),
                        edit("department", DELETE, "sales").only(List.of("sales", "stores")),
                        edit("access-list", DELETE, "staff")));
        assertThat(configuration().split(" ")).containsExactlyInAnyOrder(whole.split(" "));
        undo(ROOT, made);
    }

    /** Without the records that Grid Engine makes by itself. */
    private static String configuration() {
        return ROOT.run("/bin/sh", "-c", """
   q=$0/bin/qconf; $q -su $($q -sul | paste -sd,) $($q -sprjl | sed 's/^/-sprj /') -sm; $q -so; $q -srqs; $q -suser dora,ed; true""", System.getenv(Bed.VARIABLE)).replaceAll("\\s+", " ");
    }
}
