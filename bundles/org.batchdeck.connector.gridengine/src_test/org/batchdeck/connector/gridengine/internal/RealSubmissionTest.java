package org.batchdeck.connector.gridengine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.driver.Session;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.transport.Shell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = Bed.VARIABLE, matches = ".+", disabledReason = Bed.ABSENT)
class RealSubmissionTest extends OnTheBed {
    private static final String SCRIPT = """
            #!/bin/sh
            #$ -b y -w n
            for word; do printf '[%s]\\n' "$word"; done
            echo "task $SGE_TASK_ID" >&2
            exec sleep 600
            """;

    private Path work;
    private Path script;

    @BeforeEach
    void writeScript() throws IOException {
        work = Files.createTempDirectory(Path.of(System.getenv(Bed.VARIABLE), "work"), "job ");
        Files.setPosixFilePermissions(work, PosixFilePermissions.fromString("rwxrwxrwx"));
        script = Files.writeString(work.resolve("run.sh"), SCRIPT);
    }

    @Test
    void everySettingArrivesAndComesBackInTheList() {
        String first = Bed.ALICE.submit("-h");
        String typed = """
                name -x\\'\\"$(id) queue all.q,short.q duration 20m cores 4 nodes 2 memory 3G swap 1G features ssd
                architecture lx-amd64 hosts n[1-2] start 2040-07-01T08:00 after %s array 2-6:2 array-running 2
                folder '%s' input /dev/null output 'a:b $(id)' errors e account secret priority -5 hold yes
                restartable yes mail start,failure mail-to ops@head
                """.formatted(first, work);
        String id = made(Bed.ALICE, job(Shell.split(typed).orElseThrow().toArray(String[]::new)));
        assertThat(Bed.ROOT.run("qstat", "-j", id).replaceAll(" +", " ").lines())
                .contains(
                        "owner: alice",
                        "job_name: -x'\"$(id)",
                        "hard_queue_list: all.q,short.q",
                        "parallel environment: pair range: 4",
                        "hard resource_list: h_rt=1200,arch=lx-amd64,hostname=n1|n2,ssd=true,mem_free=1536M,swap_free=1G",
                        "execution_time: Sun Jul 1 02:30:00 2040",
                        "jid_predecessor_list: " + first,
                        "job-array tasks: 2-6:2",
                        "maximum concurrency: 2",
                        "cwd: " + work,
                        "stdin_path_list: NONE:NONE:/dev/null",
                        "stdout_path_list: NONE:NONE:a:b $(id)",
                        "project: secret",
                        "priority: -5",
                        "restart: y",
                        "mail_options: ab",
                        "mail_list: ops@head");
        assertThat(Bed.states("-s", "hu")).containsKey(id + ".4");

        JobDetails details = listed(id + ".4").details();
        assertThat(details.asked())
                .isEqualTo(new JobDetails.Asked(
                        new JobDetails.Range(2, 2),
                        new JobDetails.Range(4, 4),
                        new JobDetails.Share(1, 0, 1536L << 20),
                        new JobDetails.Share(2, 0, 3L << 30),
                        "n[1-2]",
                        null,
                        "lx-amd64,ssd",
                        null,
                        null,
                        List.of(new JobDetails.Dependency(first, "hold_jid"))));
        assertThat(details.program())
                .isEqualTo(new JobDetails.Program(
                        "'" + script + "'", work.toString(), "/dev/null", "a:b $(id)", "e", null));
    }

    @Test
    void argumentsArriveUnchangedAndTheOutputIsFoundUnderItsDefaultName() {
        List<String> words = List.of("-x", "a b", "$(touch ran)", "`touch ran`; *", "it's \"so\"", "", "a,b=c");
        String id = made(Bed.BOB, job("folder", work.toString(), "arguments", Shell.quote(words)));
        Dossier dossier = onceItHasWritten(id);
        assertThat(dossier.output().value().lines())
                .containsExactlyElementsOf(
                        words.stream().map(word -> "[" + word + "]").toList());
        assertThat(work.resolve("ran")).doesNotExist();
        assertThat(dossier.script().value()).isEqualTo(SCRIPT);
        assertThat(dossier.facts())
                .containsEntry("owner", "bob")
                .containsKey("usage")
                .doesNotContainKey("env_list");
    }

    @Test
    void placeholdersFoldersAndTheFirstHostAreResolved() throws IOException {
        Files.setPosixFilePermissions(
                Files.createDirectory(work.resolve("logs")), PosixFilePermissions.fromString("rwxrwxrwx"));
        String id = made(
                Bed.ALICE,
                job(
                        "folder",
                        work.toString(),
                        "arguments",
                        "x",
                        "array",
                        "7-7",
                        "cores",
                        "6",
                        "output",
                        "logs",
                        "errors",
                        "~/" + work.getFileName() + "/$USER-$JOB_NAME-$JOB_ID-$TASK_ID-$HOSTNAME"));
        Dossier dossier = onceItHasWritten(id + ".7");
        assertThat(dossier.output().value()).isEqualTo("[x]\n");
        assertThat(dossier.errors().value()).isEqualTo("task 7\n");
        assertThat(Bed.detail(id, "parallel environment")).isEqualTo("mpi range: 6");
        assertThat(Bed.ROOT.run("qstat", "-u", "*"))
                .contains("@" + dossier.details().use().master());
    }

    @Test
    void coresThatFitOneNodeStayOnIt() {
        Plan plan = cluster(Bed.ALICE).session().plan(job("cores", "4", "memory", "2G", "gpus", "2"), Snapshot.EMPTY);
        assertThat(plan.steps().getFirst().call().arguments())
                .containsSequence("-pe", "smp", "4", "-l", "mem_free=512M,gpu=2");
        assertThat(plan.steps().getFirst().call().privileged()).isFalse();
    }

    @Test
    void whatWouldNotArriveUnchangedIsRefusedByName() {
        Session session = cluster(Bed.ALICE).session();
        Map.of(
                        List.of("arguments", "'a\nb'"),
                        "Arguments",
                        List.of("arguments", "'a\\b'"),
                        "Arguments",
                        List.of("name", "a b"),
                        "Name",
                        List.of("output", "a,b"),
                        "Output",
                        List.of("folder", "below"),
                        "Working folder",
                        List.of("after", "x"),
                        "After",
                        List.of("start", "2110-01-01T00:00"),
                        "Earliest start",
                        List.of("cores", "6", "memory", "1G"),
                        "Memory",
                        List.of("cores", "4", "nodes", "2", "gpus", "1"),
                        "GPUs",
                        List.of("cores", "6", "nodes", "2"),
                        "Nodes")
                .forEach((pairs, label) -> assertThatThrownBy(
                                () -> session.plan(job(pairs.toArray(String[]::new)), Snapshot.EMPTY))
                        .hasMessageStartingWith(label + ": "));
    }

    @Test
    void gridEnginesOwnRefusalsAreGivenInItsWords() {
        assertThat(refusal(Bed.ROOT, job())).contains("lower than minimum user id");
        assertThat(refusal(Bed.BOB, job("account", "secret"))).contains("no access to project");
    }

    @Test
    void aForecastTellsWhetherThereIsRoomAndSubmitsNothing() {
        Session session = cluster(Bed.ALICE).session();
        SubmitAction large = job("cores", "10");
        assertThat(session.forecast(large).orElseThrow().remark()).startsWith("There is room");
        assertThat(session.forecast(job("cores", "11")).orElseThrow())
                .matches(it -> !it.accepted() && it.remark().contains("no suitable queues"));
        String running = Bed.BOB.submit();
        Bed.await(running, "r");
        assertThat(session.forecast(large).orElseThrow())
                .matches(it -> it.accepted() && it.remark().contains("no room"));
        assertThat(Bed.states()).containsOnlyKeys(running);
    }

    @Test
    void anotherUsersProjectsAreTheirOwn() {
        Session session = cluster(Bed.ROOT).session();
        assertThat(session.identityOf("alice").accounts()).containsExactly("physics", "secret");
        assertThat(session.identityOf("bob"))
                .isEqualTo(new Identity(
                        "bob", List.of("hpc"), List.of("physics"), List.of("all.q", "short.q"), List.of()));
    }

    private SubmitAction job(String... more) {
        return SubmitAction.of(typed(
                JobSetting.class,
                Stream.concat(Stream.of("script", script.toString()), Stream.of(more))
                        .toArray(String[]::new)));
    }

    private Job listed(String id) {
        return cluster(Bed.ROOT).fresh(Set.of(Part.JOBS)).get(Part.JOBS).stream()
                .filter(job -> job.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private Dossier onceItHasWritten(String id) {
        Bed.await(id, "r");
        Job job = listed(id);
        Session session = cluster(Bed.ROOT).session();
        Bed.await(
                "its errors",
                () -> Objects.toString(session.inspect(job).errors().value(), "")
                        .endsWith("\n"));
        return session.inspect(job);
    }
}
