package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.change.JobAction;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.model.Dossier;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealInspectionTest {
    private static final String SPEAKS = "--wrap=echo out $SLURM_JOB_ID; echo err >&2; exec sleep 600";
    private static final String FORGED = "$(x) 'a'\n   ExcNodeList=c0003 JobState=FAKE";

    private Operator root;
    private Operator alice;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        Bed.empty();
        root = new Operator(Bed.ROOT, folder);
        alice = new Operator(Bed.ALICE, folder);
    }

    @AfterEach
    void leave() {
        root.close();
        alice.close();
        Bed.empty();
    }

    @Test
    void aWaitingJobTellsWhatItAskedFor() {
        String first = Bed.ALICE.submit(
                "--hold", "--array=1-2", "-pgpu", "-n2", "-c3", "--mem-per-cpu=100", "--gpus-per-task=1");
        String id = Bed.ALICE.submit(
                "-J",
                FORGED,
                "-N2-3",
                "-n4",
                "--mem=1G",
                "-wc0001",
                "-xc0002",
                "--deadline=uts4000000000",
                "-dafterok:" + first + ",after:" + first + "_2+5");

        assertThat(Bed.ALICE.job(first + "_2").details().asked().perTask())
                .isEqualTo(new JobDetails.Share(3, 1, 300L << 20));
        Dossier dossier = alice.session().inspect(Bed.ALICE.job(id));
        assertThat(dossier.details().asked())
                .isEqualTo(new JobDetails.Asked(
                        new JobDetails.Range(2, 3),
                        new JobDetails.Range(4, 4),
                        new JobDetails.Share(1, null, null),
                        new JobDetails.Share(1, null, 1L << 30),
                        "c0001",
                        "c0002",
                        null,
                        null,
                        Instant.ofEpochSecond(4_000_000_000L),
                        List.of(
                                new JobDetails.Dependency(first, "afterok"),
                                new JobDetails.Dependency(first + "_2", "after+5"))));
        assertThat(dossier.facts())
                .containsEntry("JobName", FORGED)
                .containsEntry("JobState", "PENDING")
                .containsEntry("Deadline", "2096-10-02T07:06:40Z");
        assertThat(dossier.script().value()).contains("exec sleep 600");
        assertThat(dossier.output().failure()).isEqualTo("The job has not started.");
        assertThat(alice.session().inspect(Bed.ALICE.job(first + "_2")).facts()).containsEntry("ArrayTaskId", "2");
    }

    @Test
    void theOutputOfJobsTasksAndComponentsIsFound() {
        String odd = Bed.ALICE.submit(
                SPEAKS, "-J", "$(x) 'a'", "-o", "%x-%u-%8j-%J-%A-%a-%N-%n-%2t-%s-%%.out", "-e", "raw\\%j.err");
        String array = Bed.ALICE.submit(SPEAKS, "--array=4,7");
        String mixed = Bed.ALICE.submit(SPEAKS, "-n1", ":", "-n2");
        Bed.awaitRunning(odd, array + "_4", array + "_7", mixed + "+0", mixed + "+1");

        for (String id : List.of(odd, array + "_4", array + "_7", mixed + "+0")) {
            Job job = Bed.ALICE.job(id);
            Bed.await(
                    "the errors of " + id,
                    () -> String.valueOf(alice.session().inspect(job).errors().value())
                            .endsWith("err\n"));
            Dossier dossier = root.session().inspect(job);
            assertThat(dossier.output().value())
                    .as(dossier.output().failure())
                    .startsWith("out " + job.details().use().ownId() + "\n");
            assertThat(dossier.facts())
                    .containsEntry("JobId", job.details().use().ownId())
                    .containsEntry("BatchHost", job.details().use().master());
            assertThat(dossier.script().value()).contains("echo err");
        }
        Dossier second = alice.session().inspect(Bed.ALICE.job(mixed + "+1"));
        assertThat(second.facts()).containsEntry("HetJobOffset", "1").containsEntry("NumTasks", "2");
        assertThat(second.script().value()).contains("echo err");
        assertThat(second.output().failure()).contains(mixed + "+0");
    }

    @Test
    void useCountsEndedStepsAndIsUnknownToOthers() {
        String id = Bed.BOB.submit("--wrap=srun bash -c 'ulimit -t 1; while :; do :; done'; exec sleep 600");
        Bed.await(
                "the step's end",
                () -> Bed.ROOT.run("sacct", "-nP", "-j" + id + ".0", "-oEnd").matches("\\d.*"));
        Job job = Bed.ROOT.job(id);

        assertThat(root.session().inspect(job).details().use().cpuSeconds()).isBetween(0.5, 3.0);
        Dossier refused = alice.session().inspect(job);
        assertThat(refused.details().use().cpuSeconds()).isNull();
        assertThat(refused.script().failure()).containsPattern("denied|Invalid user");

        assertThat(job.details().use().suspendedSeconds()).isZero();
        Bed.ROOT.run("scontrol", "suspend", id);
        Bed.await(
                "two seconds of suspension",
                () -> Objects.requireNonNullElse(
                                Bed.ROOT.job(id).details().use().suspendedSeconds(), 0L)
                        >= 2);
        Bed.ROOT.run("scontrol", "resume", id);
        Job resumed = Bed.ROOT.job(id);
        assertThat(resumed.details().use().suspendedSeconds())
                .isGreaterThanOrEqualTo(2)
                .isEqualTo(root.session().inspect(resumed).details().use().suspendedSeconds());
    }

    @Test
    void anOwnerReleasesAnyNodeButTheOneThatRunsTheScript() {
        String id = Bed.ALICE.submit("-N3");
        Bed.awaitRunning(id);

        assertThat(alice.fails(JobAction.of(JobVerb.RELEASE_NODES, List.of(id), "c0001")))
                .contains("script runs on c0001");
        alice.does(JobVerb.RELEASE_NODES, "c0002", id);
        assertThat(Bed.ROOT.run("squeue", "-hj" + id, "-o%T %N")).isEqualTo("RUNNING c[0001,0003]");
        root.does(JobVerb.RELEASE_NODES, "c0003", id);
        assertThat(Bed.ROOT.run("squeue", "-hj" + id, "-o%T %N")).isEqualTo("RUNNING c0001");
    }
}
