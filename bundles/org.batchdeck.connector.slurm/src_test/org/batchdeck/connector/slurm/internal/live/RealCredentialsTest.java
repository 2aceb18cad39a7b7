package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.credentials.Edits.edit;
import static org.batchdeck.connector.slurm.internal.live.Bed.ROOT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.edit.Entity;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Limit;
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
class RealCredentialsTest {
    private Operator root;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        root = new Operator(ROOT, folder);
    }

    @AfterEach
    void leave() {
        root.close();
        Bed.empty();
        Bed.await("the accounts to go", () -> {
            for (String what : List.of("user u101,u102,u103", "account t1,t2,t3", "qos tq,cap-t1")) {
                String[] words = what.split(" ");
                if (!shown(words[0] + " " + words[1]).isEmpty()) {
                    try {
                        ROOT.run("sacctmgr", "-i", "delete", words[0], "where", "name=" + words[1]);
                    } catch (Fault jobsStillEnding) {
                        return false;
                    }
                }
            }
            return true;
        });
    }

    @Test
    void editsReachAccountingAndAreUndoneExactly(@TempDir Path folder) throws IOException {
        create();
        List<String> made = everything();
        root.undoes(modify());
        assertThat(everything()).isEqualTo(made);
        deleteListedQosAndUndo();
        assertThat(everything()).isEqualTo(made);
        root.undoes(delete());
        assertThat(everything()).isEqualTo(made);
        root.undoes(root.doesAll(edit("delete qos tq"), edit("delete account t1")));
        assertThat(everything()).isEqualTo(made);

        try (Operator alice = new Operator(Bed.ALICE, folder)) {
            assertThat(alice.fails(edit("modify account t1", "share=9"))).containsIgnoringCase("privilege");
            assertThat(alice.session().unknownUsers(List.of("bob", "nobody-9", "42001", "--help", "u200")))
                    .containsExactly("nobody-9", "42001", "--help");
        }
    }

    private void create() {
        root.doesAll(
                edit(
                        "create qos tq",
                        "priority=7",
                        "cost=0.25",
                        "flags=no-reservation,no-decay",
                        "preempts=low",
                        "preempt-mode=requeue",
                        "exempt-time=90s",
                        "grace-time=2m",
                        "user-gpus=1",
                        "account-submitted=9",
                        "job-least-tres=cpu=2",
                        "user-tres=mem=1.5G",
                        "description=a | b, c=d"),
                edit(
                        "create account t1",
                        "share=3",
                        "qos-list=normal,tq",
                        "user-jobs=5",
                        "job-tres=mem=8G",
                        "max-tres=mem=1T,license/matlab=2",
                        "max-cores=16",
                        "organization=x|t1"),
                edit(
                        "create account t2",
                        "parent=t1",
                        "parents-share=yes",
                        "qos-added=low",
                        "qos-removed=tq",
                        "members=u101,u102",
                        "coordinators=u101"),
                edit("create user u103", "account-list=t1,t2", "default-account=t2", "level=operator"),
                edit("create association u101@t2/gpu,u102@t1/gpu", "job-wall-time=2h", "job-tres=license/matlab=1"));
        assertThat(
                        shown(
                                "qos tq format=Priority,UsageFactor,Flags,Preempt,PreemptMode,PreemptExemptTime,GraceTime,MaxTRESPU,MaxSubmitJobsPerAccount,MinTRES"))
                .containsExactly(
                        "7|0.250000|NoReserve,NoDecay|low|requeue|00:01:30|00:02:00|gres/gpu=1,mem=1.50G|9|cpu=2");
        assertThat(
                        shown(
                                "assoc account=t1,t2 WOPLimits WithRawQOS format=Account,User,Partition,Share,QOS,GrpTRES,MaxWall"))
                .containsExactlyInAnyOrder(
                        "t1|||3|normal,tq|cpu=16,license/matlab=2,mem=1T|",
                        "t1|u102|gpu|1|||02:00:00",
                        "t1|u103||1|||",
                        "t2|||parent|+low,-tq||",
                        "t2|u101||1|||",
                        "t2|u101|gpu|1|||02:00:00",
                        "t2|u102||1|||",
                        "t2|u103||1|||");
        assertThat(shown("user u101,u103 WithCoord")).containsExactly("u101|t2|None|t2", "u103|t2|Operator|");
        assertThat(ROOT.read(Part.CREDENTIALS).get(Part.CREDENTIALS))
                .filteredOn(one -> one.name().equals("u101@t2/gpu"))
                .singleElement()
                .satisfies(one -> {
                    assertThat(one.inherited())
                            .containsOnly(
                                    Map.entry("user-jobs", new Entity.Inherited("5", "account t1")),
                                    Map.entry("job-tres", new Entity.Inherited("mem=8G", "account t1")),
                                    Map.entry("qos-list", new Entity.Inherited("low,normal", "account t2")));
                    assertThat(one.reaches())
                            .extracting(Credential.Ref::words)
                            .containsExactly("qos low", "qos normal", "queue gpu");
                });
    }

    private Outcome modify() {
        Outcome modified = root.doesAll(
                edit("modify account t1", "max-tres=mem=2T", "max-cores=", "organization=y"),
                edit(
                        "modify account t2",
                        "share=4",
                        "qos-added=high",
                        "qos-removed=",
                        "coordinators=u102",
                        "parent=eng"),
                edit("modify association u101@t2", "max-jobs=2"),
                edit("modify user u102", "account-list=t1", "level=administrator"),
                edit(
                        "modify qos tq",
                        "flags=deny-on-limit",
                        "cost=",
                        "preempts=",
                        "preempt-mode=",
                        "user-tres=",
                        "exempt-time="));
        assertThat(
                        shown(
                                "assoc account=t1,t2 user=,u101 WOPLimits WithRawQOS format=Account,User,Partition,ParentName,Share,QOS,GrpTRES,GrpJobs"))
                .contains("t2|u101|||1|||2", "t2|u101|gpu||1|||");
        assertThat(everything())
                .anyMatch(line -> line.startsWith("t1|||root|3|normal,tq|mem=2T|"))
                .anyMatch(line -> line.startsWith("t2|||eng|4|+high||"))
                .contains("u102|t1|Administrator|t2")
                .anyMatch(line -> line.startsWith("tq|7|00:02:00|||cluster|DenyOnLimit||1.000000|"));
        return modified;
    }

    private void deleteListedQosAndUndo() {
        Outcome deleted = root.doesAll(edit("delete qos low"));
        List<String> lists = shown("assoc WOPLimits WithRawQOS format=Account,User,QOS");
        root.undoes(deleted);
        assertThat(lists).contains("physics|alice|high,normal", "biology|bob|normal", "t2||-tq");
    }

    private Outcome delete() {

        assertThat(root.preview(edit("delete account t1")).warnings())
                .anyMatch(warning -> warning.contains("below are deleted too: t2"))
                .anyMatch(warning -> warning.contains("users are deleted too: u101, u102, u103"));
        Outcome deleted = root.doesAll(edit("delete account t1"), edit("delete qos tq"));
        assertThat(everything()).noneMatch(line -> line.matches("(t[12q]|u10.)\\|.*"));
        return deleted;
    }

    @Test
    void aLimitAndACapHoldJobsBackAndKillNone() {
        Bed user = new Bed("u101");
        root.doesAll(edit(
                "create account t1", "members=u101", "max-jobs=1", "qos-list=low,normal", "max-tres=license/matlab=3"));
        String first = user.submit("--time=10", "--licenses=matlab");
        Bed.awaitRunning(first);
        String second = user.submit("--time=10");
        awaitReason(second, "AssocGrpJobsLimit");
        assertThat(ROOT.read(Part.LIMITS).get(Part.LIMITS))
                .filteredOn(limit -> limit.holder().name().equals("t1"))
                .extracting(Limit::measure, Limit::resource, Limit::hard, Limit::used)
                .containsExactly(
                        tuple(Limit.Measure.JOBS, "", 1.0, null),
                        tuple(Limit.Measure.OTHER, "license/matlab", 3.0, 1.0));
        assertThat(root.fails(edit("modify account t1", "members="))).contains("has 2 jobs");
        assertThat(root.fails(new CapAction(List.of("physics"), 3600L)))
                .contains("Clear the QoS and default QoS of alice@physics");

        root.doesAll(new CapAction(List.of("t1"), 900L), edit("modify account t1", "max-jobs="));
        assertThat(shown("qos cap-t1 format=Flags,GrpTRESMins,Priority")).containsExactly("NoDecay|cpu=15|10");
        assertThat(ROOT.read(Part.CREDENTIALS).get(Part.CREDENTIALS))
                .filteredOn(one -> one.name().equals("cap-t1"))
                .extracting(one -> one.inherited().get(Credential.STANDS_FOR))
                .containsExactly(new Entity.Inherited("normal", "account t1"));
        String third = user.submit("--time=10");
        Bed.awaitRunning(second);
        awaitReason(third, "QOSGrpCPUMinutesLimit");
        root.does(new CapAction(List.of("t1"), 0L));
        assertThat(shown("qos cap-t1 format=GrpTRESMins")).containsExactly("cpu=0");

        assertThat(root.preview(new CapAction(List.of("t1"), null)).commands())
                .last()
                .asString()
                .contains("cap-t1", "GrpTRESMins=cpu=-1");
        root.does(new CapAction(List.of("t1"), null));
        assertThat(shown("assoc account=t1 user= WOPLimits format=QOS,DefaultQOS"))
                .containsExactly("low,normal|");
        assertThat(ROOT.run("squeue", "-h", "-j" + first + "," + second + "," + third, "-Si", "-o%q")
                        .lines())
                .containsExactly("normal", "cap-t1", "normal");
        Bed.awaitRunning(first, second);
    }

    private static void awaitReason(String job, String reason) {
        Bed.await(reason, () -> ROOT.run("squeue", "-h", "-j" + job, "-o%r").equals(reason));
    }

    private static List<String> everything() {
        return Stream.of(
                        "assoc WOPLimits WithRawQOS format=Account,User,Partition,ParentName,Share,QOS,GrpTRES,GrpJobs,MaxJobs,MaxTRES,MaxWall,DefaultQOS",
                        "user WithCoord",
                        "account WithCoord",
                        "qos")
                .flatMap(subject -> shown(subject).stream())
                .sorted()
                .toList();
    }

    private static List<String> shown(String subject) {
        return ROOT.run(("sacctmgr -nP show " + subject).split(" ")).lines().toList();
    }
}
