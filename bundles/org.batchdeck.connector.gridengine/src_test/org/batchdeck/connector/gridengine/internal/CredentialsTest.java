package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.batchdeck.connector.edit.EditAction.Verb.CREATE;
import static org.batchdeck.connector.edit.EditAction.Verb.DELETE;
import static org.batchdeck.connector.edit.EditAction.Verb.MODIFY;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.junit.jupiter.api.Test;

class CredentialsTest {
    private final Scripted cluster = new Scripted()
            .answer("-sc", "slots s INT <= YES YES 1 0\nh_rt h_rt TIME <= YES NO 0 0")
            .answer("-sq *", "qname all.q\nuser_lists staff\nxuser_lists NONE")
            .answer("-spl", "")
            .answer("-sel", "")
            .answer("-sstree", "name=Root\nname=ann")
            .answer("-sm", "root")
            .answer("-so", "cy")
            .answer("-sconf global", "enforce_user auto\nauto_user_fshare 10\nmax_u_jobs 50\nmax_jobs 0\nmaxujobs 0")
            .answer("-sprjl", "bio\nopen")
            .answer("-sprj ", "name bio\nfshare 5\nacl staff\nxacl banned\nname open\nfshare 0\nacl NONE\nxacl NONE")
            .answer("-suserl", "ann")
            .answer("-suser ", "name ann\nfshare 3\ndelete_time 0\ndefault_project bio")
            .answer("-sul", "staff\nbanned\nsales\ndefaultdepartment")
            .answer(
                    "-su ",
                    "name staff\ntype ACL\nentries ann,bo, \\\n  cy,@lab\nname banned\ntype ACL\nentries bo\nname sales\ntype DEPT\nentries cy\nname defaultdepartment\ntype DEPT\nentries NONE")
            .answer("-srqs", """
   {
      name         caps
      enabled      TRUE
      limit        users ann to slots=100
      limit        name rest users {*,!root} to \\
      slots=8
      limit        users bo to slots=1
   }
   {
      name         hosts
      enabled      TRUE
      limit        projects !open hosts {*} to slots=$num_proc,h_rt=3600
   }
   {
      name         off
      enabled      FALSE
      limit        users {*} to slots=1
   }
   """)
            .answer("qquota", """
   <qquota_result>
   <qquota_rule name='caps/rest'><users>cy</users><limit resource='slots' limit='8' value='6'/></qquota_rule>
   <qquota_rule name='hosts/1'><hosts>n1</hosts><limit resource='slots' limit='16' value='4'/></qquota_rule>
   <qquota_rule name='hosts/1'><hosts>n2</hosts><limit resource='slots' limit='4' value='2'/></qquota_rule>
   </qquota_result>
   """);

    @Test
    void accessHonoursDenialsAndValuesSayWhereTheyAreFrom() {
        Map<String, Credential> all = cluster.read(Part.CREDENTIALS).get(Part.CREDENTIALS).stream()
                .collect(Collectors.toMap(one -> one.ref().words(), one -> one));
        assertThat(all.get("access-list staff").reaches())
                .extracting(Credential.Ref::words)
                .containsExactly("queue all.q");
        assertThat(all.get("user bo").reaches())
                .extracting(Credential.Ref::words)
                .containsExactly("access-list banned", "access-list staff");
        assertThat(all.get("user cy").reaches())
                .extracting(Credential.Ref::words)
                .contains("department sales", "account bio");
        assertThat(all.get("group lab").reaches())
                .extracting(Credential.Ref::words)
                .contains("access-list staff", "account bio");
        assertThat(all.get("user ann").parents()).containsExactly("bio");
        assertThat(all.get("user cy").settings())
                .containsEntry("level", "operator")
                .containsEntry("record", "none");
        assertThat(all.get("user cy").inherited())
                .isEqualTo(Map.of(
                        "share", new Entity.Inherited("10", "the configuration's auto_user_fshare"),
                        "max-submitted-jobs", new Entity.Inherited("50", "the scheduler's max_u_jobs"),
                        "max-cores", new Entity.Inherited("8", "quota caps/rest")));
        assertThat(all.get("user ann").inherited())
                .doesNotContainKey("share")
                .containsEntry("max-cores", new Entity.Inherited("100", "quota caps/1"));
        assertThat(all.get("user root").inherited()).doesNotContainKey("max-cores");
    }

    @Test
    void theFirstRuleThatMatchesCounts() {
        assertThat(limits())
                .containsExactly(
                        "scheduler SUBMITTED_JOBS PER_USER [] null/50.0",
                        "caps CORES TOTAL [ann] 0.0/100.0",
                        "caps CORES TOTAL [cy] 6.0/8.0",
                        "caps CORES PER_USER [bo] 0.0/8.0",
                        "hosts CORES PER_NODE [bio] 2.0/4.0",
                        "hosts WALL_TIME PER_JOB [bio] null/3600.0");
        cluster.answer("qquota", "");
        assertThat(limits()).contains("caps CORES PER_USER [bo, cy] null/8.0");
    }

    @Test
    void whatWouldNotArriveOrWouldHarmIsRefused() {
        assertThat(plan("department", DELETE, "defaultdepartment").refused().values())
                .singleElement()
                .asString()
                .contains("reject the jobs");
        assertThat(plan("department", CREATE, "staff").refused().values())
                .singleElement()
                .asString()
                .contains("taken");
        assertThat(plan("department", CREATE, "new", "members", "cy").refused().values())
                .singleElement()
                .asString()
                .contains("another department");
        assertThat(plan("user", DELETE, "ann").refused().values())
                .singleElement()
                .asString()
                .contains("share tree");
        assertThat(plan("user", DELETE, "root").steps()).isEmpty();
        assertThat(plan("account", MODIFY, "open", "user-lists", "staff").refused())
                .containsKey("open");
        assertThatThrownBy(() -> plan("user", MODIFY, "ann", "access-lists", "staf"))
                .hasMessage("Access lists: There is no access list staf.");
        assertThatThrownBy(() -> plan("user", MODIFY, "ann", "max-gpus", "1"))
                .hasMessageStartingWith("Most GPUs: This cluster does not count it");
        assertThatThrownBy(() -> plan("user", MODIFY, "ann", "share", "4294967297"))
                .hasMessageContaining("at most");
        assertThatThrownBy(() -> plan("access-list", MODIFY, "staff", "members", "none"))
                .hasMessageStartingWith("Users: ");
        assertThatThrownBy(() -> plan("account", CREATE, "batchdeck_x")).hasMessageContaining("Batchdeck's own");
        assertThatThrownBy(() -> plan("quota", MODIFY, "caps", "comment", "a # b"))
                .hasMessageStartingWith("Comment: ");
        for (String rules : List.of(
                "",
                "users a",
                "to",
                "users a users b to slots=1",
                "user a to slots=1",
                "users {a to slots=1",
                "to s=1",
                "to slots=1 }",
                "to slots=1,slots=2",
                "to slots")) {
            assertThatThrownBy(() -> plan("quota", MODIFY, "caps", "rules", rules), rules)
                    .hasMessageStartingWith("Rules: ");
        }
    }

    @Test
    void aDeleteNamesAllThatUseItAndSparesTheProjectOfNewUsers() {
        cluster.answer("-sconf global", "enforce_user auto\nauto_user_default_project open\nuser_lists banned")
                .answer("-sel", "n1")
                .answer("-se n1", "hostname n1\nxuser_lists banned\nprojects bio")
                .answer("-spl", "mpi")
                .answer("-sp mpi", "pe_name mpi\nuser_lists staff banned");
        assertThat(String.join(
                        " ",
                        plan("access-list", EditAction.Verb.DELETE, "banned").warnings()))
                .contains("node n1", "parallel environment mpi", "the global configuration");
        assertThat(String.join(
                        " ", plan("account", EditAction.Verb.DELETE, "bio").warnings()))
                .contains("node n1")
                .doesNotContain("mpi");
        assertThat(plan("account", EditAction.Verb.DELETE, "open").steps()).isEmpty();
    }

    @Test
    void aLargeSiteIsReadOnceAndThenInPart() {
        List<String> names = IntStream.range(0, 20_000).mapToObj(n -> "u" + n).toList();
        cluster.answer("-suserl", String.join("\n", names));
        cluster.read(Part.LIMITS);
        assertThat(cluster.calls).noneMatch(call -> call.contains("-suser ") || call.contains("-sprj "));
        cluster.answer(
                "-suser u", names.stream().map(name -> "name " + name + "\n").collect(Collectors.joining()));
        assertThat(cluster.read(Part.CREDENTIALS).get(Part.CREDENTIALS))
                .filteredOn(one -> one.name().startsWith("u"))
                .hasSize(20_000);
        assertThat(cluster.calls)
                .filteredOn(call -> call.contains("-suser "))
                .hasSize(3)
                .allMatch(call -> call.length() < 100_000)
                .flatMap(
                        call -> List.of(call.substring("qconf -suser ".length()).split(",")))
                .hasSize(20_000)
                .doesNotHaveDuplicates();
        cluster.calls.clear();
        cluster.read(Part.CREDENTIALS);
        assertThat(cluster.calls)
                .filteredOn(call -> call.contains("-suser "))
                .singleElement()
                .asString()
                .endsWith(",u499");
    }

    private List<String> limits() {
        return cluster.read(Part.LIMITS).get(Part.LIMITS).stream()
                .map(it -> "%s %s %s %s %s/%s"
                        .formatted(
                                it.holder().name(),
                                it.measure(),
                                it.scope(),
                                it.covers().stream().map(Credential.Ref::name).toList(),
                                it.used(),
                                it.hard()))
                .toList();
    }

    private Plan plan(String kind, EditAction.Verb verb, String name, String... pairs) {
        return cluster.session.plan(
                OnTheBed.edit(kind, verb, name, pairs),
                cluster.listing(Scripted.LIST).read(Part.CREDENTIALS, Part.JOBS),
                Earlier.NOTHING);
    }
}
