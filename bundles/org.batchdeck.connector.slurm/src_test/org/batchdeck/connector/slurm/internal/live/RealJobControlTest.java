package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.batchdeck.connector.change.JobVerb.CANCEL;
import static org.batchdeck.connector.change.JobVerb.HOLD;
import static org.batchdeck.connector.change.JobVerb.RELEASE;
import static org.batchdeck.connector.change.JobVerb.REQUEUE;
import static org.batchdeck.connector.change.JobVerb.RESUME;
import static org.batchdeck.connector.change.JobVerb.RUN_NEXT;
import static org.batchdeck.connector.change.JobVerb.SET_COMMENT;
import static org.batchdeck.connector.change.JobVerb.SET_LIMIT;
import static org.batchdeck.connector.change.JobVerb.SET_PRIORITY;
import static org.batchdeck.connector.change.JobVerb.SET_QOS;
import static org.batchdeck.connector.change.JobVerb.SET_QUEUE;
import static org.batchdeck.connector.change.JobVerb.SIGNAL;
import static org.batchdeck.connector.change.JobVerb.SUSPEND;
import static org.batchdeck.connector.slurm.internal.live.Bed.ALICE;
import static org.batchdeck.connector.slurm.internal.live.Bed.BOB;
import static org.batchdeck.connector.slurm.internal.live.Bed.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.Outcome;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.change.Result;
import org.batchdeck.connector.model.Job;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealJobControlTest {
    private static final String LATER = "--begin=now+1day";

    private Operator root;
    private Operator alice;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        Bed.empty();
        root = new Operator(ROOT, folder);
        alice = new Operator(ALICE, folder);
    }

    @AfterEach
    void leave() {
        root.close();
        alice.close();
        Bed.empty();
    }

    @Test
    void anUndoneReleaseBringsBackEachKindOfHold() {
        String own = ALICE.submit(LATER);
        String imposed = ALICE.submit(LATER);
        Outcome held = alice.does(HOLD, "", own);
        root.does(HOLD, "", imposed);
        assertThat(shown("%r", own, imposed)).containsExactly("JobHeldUser", "JobHeldAdmin");

        refused(alice.tries(RELEASE, "", imposed), "denied");
        Outcome released = root.does(RELEASE, "", own, imposed);
        assertThat(shown("%Q", own, imposed)).doesNotContain("0");

        root.undoes(released);
        assertThat(shown("%r", own, imposed)).containsExactly("JobHeldUser", "JobHeldAdmin");
        alice.undoes(held);
        assertThat(shown("%Q", own)).doesNotContain("0");
    }

    @Test
    void settingsChangeAndComeBack() {
        String job = ALICE.submit(LATER, "-t20", "--comment=was");
        String task = ALICE.submit(LATER, "-t25", "--array=1-2") + "_2";
        String settings = "%l %q %P %k";
        List<String> before = shown(settings, job, task);
        for (Operator operator : List.of(root, alice)) {
            List<Outcome> outcomes = List.of(
                    operator.does(SET_QOS, "low", job, task),
                    operator.does(SET_QUEUE, "debug,batch", job, task),
                    operator.does(SET_COMMENT, "now", job, task));
            assertThat(shown("%q %P %k", job, task)).containsOnly("low debug,batch now");
            assertThat(shown(settings, task.replace("_2", "_1"))).containsExactly("25:00 normal batch (null)");
            outcomes.reversed().forEach(operator::undoes);
            assertThat(shown(settings, job, task)).containsExactly(before.getFirst(), "25:00 normal batch ");
        }

        Outcome unlimited = root.does(SET_LIMIT, "unlimited", job, task);
        assertThat(shown("%l", job, task)).containsOnly("UNLIMITED");
        root.undoes(unlimited);
        assertThat(shown("%l", job, task)).containsExactly("20:00", "25:00");
        alice.does(SET_LIMIT, "61s", job);
        refused(root.tries(SET_QUEUE, "nowhere", job), "Invalid partition");
        refused(root.tries(SET_QOS, "none", job), "Invalid qos");
        assertThat(shown(settings, job)).containsExactly("2:00 normal batch was");
    }

    @Test
    void anAdministratorOrdersTheQueue() {
        String first = ALICE.submit(LATER);
        String second = ALICE.submit(LATER);
        String others = BOB.submit(LATER);
        root.does(RUN_NEXT, "", second, others);
        assertThat(Long.parseLong(shown("%Q", second).getFirst()))
                .isGreaterThan(Long.parseLong(shown("%Q", first).getFirst()));
        refused(alice.tries(RUN_NEXT, "", first), "denied");

        root.does(SET_PRIORITY, "77", first);
        Outcome raised = root.does(SET_PRIORITY, "4000000000", first);
        assertThat(shown("%Q", first)).containsExactly("4000000000");
        root.undoes(raised);
        refused(alice.tries(SET_PRIORITY, "78", first), "denied");
        assertThat(shown("%Q", first)).containsExactly("77");

        root.does(SET_PRIORITY, "0", first);
        assertThat(shown("%r", first)).containsExactly("JobHeldAdmin");
        refused(root.tries(SET_PRIORITY, "5", first), "release it first");
        root.does(RELEASE, "", first);
        assertThat(shown("%Q", first)).doesNotContain("0", "77");
    }

    @Test
    void aCommentArrivesUnchanged() {
        String job = ALICE.submit(LATER);
        Path trace = Bed.folder().resolve("work/ran-" + job);
        for (String comment : List.of(
                "\"a\" 'b' $(touch " + trace + ") `id`; \\n",
                "'quoted'",
                "one\nPriority=0 é\n",
                "--help",
                " N/A ",
                "N/A",
                "x".repeat(1024))) {
            alice.does(SET_COMMENT, comment, job);
            assertThat(ROOT.run("squeue", "-hj" + job, "-o<%k>")).isEqualTo("<" + comment + ">");
            assertThat(ALICE.job(job).extra()).containsEntry(Job.COMMENT, comment);
        }
        alice.does(SET_COMMENT, "", job);
        assertThat(ALICE.job(job).extra()).doesNotContainKey(Job.COMMENT);
        assertThat(trace).doesNotExist();
    }

    @Test
    void startedJobsAreSuspendedSignalledRequeuedAndCancelled() {
        String job = ALICE.submit();
        String array = ALICE.submit(
                "--array=1-3",
                "--wrap=trap 'touch got-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID' USR1;"
                        + " touch ready-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID; while :; do sleep 600 & wait; done");
        String[] some = {job, array + "_1", array + "_3"};
        Bed.awaitRunning(job);
        Bed.await("the traps", () -> Stream.of(1, 2, 3).allMatch(task -> wrote("ready-" + array + "-" + task)));

        alice.does(SIGNAL, "usr1", array + "_1", array + "_3");
        Bed.await("the signal", () -> wrote("got-" + array + "-1") && wrote("got-" + array + "-3"));
        root.does(SIGNAL, "STOP", job);
        assertThat(shown("%T", job)).containsExactly("STOPPED");
        alice.does(RESUME, "", job);

        alice.does(SET_LIMIT, "30m", job);
        refused(alice.tries(SET_LIMIT, "31m", job), "denied");
        assertThat(shown("%l", job)).containsExactly("30:00");

        refused(alice.tries(SUSPEND, "", job), "denied");
        Outcome suspended = root.does(SUSPEND, "", some);
        assertThat(shown("%T", some)).containsOnly("SUSPENDED");
        refused(alice.tries(RESUME, "", job), "denied");
        root.undoes(suspended);
        assertThat(shown("%T", some)).containsOnly("RUNNING");

        alice.does(REQUEUE, "", job);
        root.does(REQUEUE, "", array + "_1");
        Bed.await("the requeue", () -> shown("%T", job, array + "_1").equals(List.of("PENDING", "PENDING")));
        alice.does(CANCEL, "", job);
        root.does(CANCEL, "", array + "_1", array + "_3");
        Bed.await("the ends", () -> Set.copyOf(shown("%T", some)).equals(Set.of("CANCELLED")));
        assertThat(shown("%T", array + "_2")).containsExactly("RUNNING");
        assertThat(wrote("got-" + array + "-2")).isFalse();
    }

    @Test
    void nothingIsDoneToSomeoneElsesJobAndTheRestOfTheListGoesThrough() {
        String running = BOB.submit();
        String waiting = BOB.submit(LATER);
        String own = ALICE.submit(LATER);
        Bed.awaitRunning(running);
        String settings = "%T %l %q %P %k";
        List<String> before = shown(settings, running, waiting);

        Map.of(HOLD, "", RUN_NEXT, "", SET_PRIORITY, "5", SET_QOS, "low", SET_QUEUE, "debug", SET_COMMENT, "x")
                .forEach((verb, typed) -> refused(alice.tries(verb, typed, waiting), "denied|Invalid user"));
        Map.of(CANCEL, "", SUSPEND, "", REQUEUE, "", SIGNAL, "KILL", SET_LIMIT, "5m")
                .forEach((verb, typed) -> refused(alice.tries(verb, typed, running), "denied|Invalid user"));
        assertThat(alice.tries(SET_COMMENT, "x", waiting, own).summary()).isEqualTo("1 done, 1 failed");
        assertThat(alice.tries(CANCEL, "", waiting, own).summary()).isEqualTo("1 done, 1 failed");

        assertThat(shown(settings, running, waiting)).isEqualTo(before);
        assertThat(shown("%Q", waiting)).doesNotContain("0", "5");
        assertThat(shown("%T", own)).containsExactly("CANCELLED");
    }

    @Test
    void aComponentIsChangedAloneOrWithAWarning() {
        String job = ALICE.submit("--hold", "-n1", ":", "--hold", "-n1");
        String[] both = {job + "+0", job + "+1"};
        alice.does(SET_COMMENT, "leader", both[0]);
        assertThat(shown("%k", both)).containsExactly("leader", "(null)");
        alice.does(RELEASE, "", both[0]);
        assertThat(shown("%r", both[1])).containsExactly("JobHeldUser");
        alice.does(RELEASE, "", both[1]);
        Bed.awaitRunning(both);

        Preview suspension = root.preview(SUSPEND, "", both[1]);
        assertThat(suspension.warnings()).anyMatch(warning -> warning.startsWith("This also reaches " + both[0]));
        Outcome suspended = root.apply(suspension);
        assertThat(shown("%T", both)).containsOnly("SUSPENDED");
        root.undoes(suspended);
        assertThat(shown("%T", both)).containsOnly("RUNNING");

        alice.does(REQUEUE, "", both);
        Bed.await("the requeue", () -> shown("%T", both).equals(List.of("PENDING", "PENDING")));
        refused(alice.tries(CANCEL, "", both[1]), "not permitted on individual component");
        alice.does(CANCEL, "", both);
        assertThat(shown("%T", both)).containsOnly("CANCELLED");
    }

    @Test
    void fiveThousandTasksAreHeldByOneCommand() {
        String array = ALICE.submit(LATER, "--array=1-5000");
        String[] tasks = IntStream.rangeClosed(1, 5000)
                .mapToObj(task -> array + "_" + task)
                .toArray(String[]::new);

        Preview preview = root.preview(HOLD, "", tasks);
        assertThat(preview.commands()).containsExactly("scontrol hold '" + array + "_[1-5000]'");
        Outcome held = root.apply(preview);
        assertThat(held.summary()).isEqualTo("5,000 done");
        assertThat(ROOT.run("squeue", "-rh", "-o%r").lines()).hasSize(5000).containsOnly("JobHeldAdmin");

        root.undoes(held);
        assertThat(ROOT.run("squeue", "-rh", "-o%Q").lines()).hasSize(5000).doesNotContain("0");
        alice.does(CANCEL, "", Arrays.copyOf(tasks, 4999));
        assertThat(ROOT.run("squeue", "-rh", "-o%i")).isEqualTo(tasks[4999]);
    }

    /** What squeue itself prints of each job. */
    private static List<String> shown(String format, String... ids) {
        Map<String, String> byId = ROOT.run("squeue", "-arh", "-tall", "-o%i|" + format + "|")
                .lines()
                .map(line -> line.split("\\|"))
                .filter(cells -> cells.length == 2)
                .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1], (first, second) -> first));
        return Stream.of(ids).map(byId::get).toList();
    }

    private static boolean wrote(String name) {
        return Files.exists(Bed.folder().resolve("work").resolve(name));
    }

    private static void refused(Outcome outcome, String why) {
        assertThat(outcome.undo()).isEmpty();
        assertThat(outcome.rows()).singleElement().satisfies(row -> {
            assertThat(row.result().verdict()).as(row.toString()).isEqualTo(Result.Verdict.FAILED);
            assertThat(row.result().remark()).containsPattern(why);
        });
    }
}
