package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.live.Bed.ALICE;
import static org.batchdeck.connector.slurm.internal.live.Bed.BOB;
import static org.batchdeck.connector.slurm.internal.live.Bed.ROOT;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.slurm.internal.sacct.ReadLog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SLURM_BED",
        matches = ".+",
        disabledReason = "The Slurm test bed is not running; releng/test starts it when run as root.")
class RealSlurmTest {
    private static final String HOSTILE = "a|b\nJobState=FAKE \u001f é";

    @BeforeEach
    @AfterEach
    void emptyTheQueue() {
        Bed.empty();
    }

    @Test
    void listsTheSameJobsAsSqueue() {
        String plain = ALICE.submit("-J", HOSTILE, "--comment=" + HOSTILE, "-N2", "-n4", "--mem-per-cpu=100", "-t10");
        String array = ALICE.submit("--array=1-3%1", "-pgpu", "--gres=gpu:fake:2");
        String mixed = BOB.submit("-n1", ":", "-n2");
        String held = BOB.submit("--hold", "-pgpu", "-n2", "--gpus-per-task=1");
        String later = BOB.submit("--begin=now+1day");
        Bed.awaitRunning(plain, array + "_1", mixed + "+0", mixed + "+1");

        List<Job> jobs = ALICE.read(Part.JOBS).get(Part.JOBS);

        assertThat(jobs)
                .extracting(job -> String.join(
                        " ",
                        job.id(),
                        job.state().name(),
                        job.credentials().user(),
                        job.credentials().group(),
                        job.credentials().account(),
                        job.credentials().queue(),
                        job.resources().cores() + "/" + job.resources().nodes(),
                        Objects.toString(job.hosts(), "") + "."))
                .hasSize(8)
                .containsExactlyInAnyOrderElementsOf(ROOT.run("squeue", "-arh", "-o%i %T %u %g %a %P %C/%D %N.")
                        .lines()
                        .toList());
        Job named = ALICE.job(plain);
        assertThat(named.name()).isEqualTo(HOSTILE);
        assertThat(named.extra()).containsEntry("Comment", HOSTILE).containsKey("WorkDir");
        assertThat(named.resources()).isEqualTo(new Resources(4, 2, 0, 400L << 20));
        assertThat(named.times().start()).isAfterOrEqualTo(named.times().submit());
        assertThat(named.times().end()).isNull();
        assertThat(named.times().limitSeconds()).isEqualTo(600);
        assertThat(jobs)
                .extracting(
                        Job::id,
                        job -> job.resources().gpus(),
                        job -> job.standing().eligibility())
                .contains(
                        tuple(array + "_1", 2, null),
                        tuple(held, 2, Eligibility.HELD),
                        tuple(later, 0, Eligibility.BLOCKED));
        Job deferred = ALICE.job(later);
        assertThat(deferred.times().start()).isNull();
        assertThat(deferred.times().eligible()).isNull();
        assertThat(deferred.standing().expectedStart()).isAfter(Instant.now());
    }

    @Test
    void followsJobsThroughWaitingSuspensionAndRequeue() {
        String first = ALICE.submit("-pgpu", "--gpus=2");
        Bed.awaitRunning(first);
        String second = ALICE.submit("-pgpu", "--gpus=1");
        String doomed = ALICE.submit("--dependency=afterok:" + second);
        assertThat(ALICE.job(second).standing().eligibility()).isEqualTo(Eligibility.ELIGIBLE);
        assertThat(ALICE.job(doomed).standing().eligibility()).isEqualTo(Eligibility.BLOCKED);

        ROOT.run("scancel", second);
        Bed.await(
                "a failed dependency",
                () -> ROOT.run("squeue", "-hj" + doomed, "-o%r").equals("DependencyNeverSatisfied"));
        assertThat(ALICE.job(doomed).standing().eligibility()).isEqualTo(Eligibility.ERROR);

        ROOT.run("scontrol", "suspend", first);
        assertThat(ALICE.job(first).state()).isEqualTo(JobState.SUSPENDED);

        ROOT.run("scontrol", "resume", first);
        ROOT.run("scontrol", "requeuehold", first);
        Bed.await("the requeue", () -> ALICE.job(first).state() == JobState.PENDING);
        assertThat(ALICE.job(first).standing())
                .extracting(Standing::eligibility, Standing::restarts)
                .containsExactly(Eligibility.HELD, 1);
    }

    @Test
    void listsEachNodeOnceAsSinfoSeesIt() {
        Bed.awaitRunning(ALICE.submit("-pgpu", "--gpus=1", "-c3", "--mem=1G"), ALICE.submit("-wc0002"));
        ROOT.run("scontrol", "update", "nodename=c[0002-0003]", "state=drain", "reason=" + HOSTILE);
        try {
            List<Node> nodes = ALICE.read(Part.NODES).get(Part.NODES);

            assertThat(nodes)
                    .extracting(node -> node.name() + " " + node.installed().cores() + " "
                            + (node.installed().memoryBytes() >> 20))
                    .containsExactlyElementsOf(ROOT.run("sinfo", "-ahN", "-o%N %c %m")
                            .lines()
                            .distinct()
                            .toList());
            assertThat(nodes)
                    .extracting(Node::name, Node::state, Node::reason, node -> Set.copyOf(node.queues()))
                    .contains(
                            tuple("c0001", NodeState.IDLE, null, Set.of("batch", "debug")),
                            tuple("c0002", NodeState.DRAINING, HOSTILE, Set.of("batch")),
                            tuple("c0003", NodeState.DRAINED, HOSTILE, Set.of("batch")),
                            tuple("g0001", NodeState.MIXED, null, Set.of("gpu")));
            assertThat(nodes)
                    .extracting(node -> node.installed().gpus(), Node::allocated, Node::features)
                    .contains(tuple(2, new Resources(3, 1, 1, 1L << 30), List.of("gpu")));
        } finally {
            ROOT.run("scontrol", "update", "nodename=c[0002-0003]", "state=undrain");
        }
    }

    @Test
    void describesTheControllerItsPartitionsAndTheUser() {
        Snapshot snapshot = ALICE.read(Part.SCHEDULER, Part.QUEUES, Part.IDENTITY);

        assertThat(snapshot.get(Part.SCHEDULER))
                .isEqualTo(new Scheduler(
                        "Slurm",
                        ROOT.run("sinfo", "--version").split(" ")[1],
                        "bed",
                        "head",
                        16817,
                        "backfill",
                        "up",
                        true));
        assertThat(snapshot.get(Part.QUEUES))
                .extracting(it -> it.name(), it -> it.state(), it -> it.preferred(), it -> it.limitSeconds())
                .containsExactly(
                        tuple("batch", QueueState.OPEN, true, 604_800L),
                        tuple("debug", QueueState.OPEN, false, 1800L),
                        tuple("gpu", QueueState.OPEN, false, null));
        assertThat(snapshot.get(Part.IDENTITY))
                .isEqualTo(new Identity(
                        "alice",
                        List.of("hpc"),
                        List.of("eng", "physics"),
                        List.of("batch", "debug", "gpu"),
                        List.of("high", "low", "normal")));
        assertThat(snapshot.reading(Part.JOBS)).isEmpty();
    }

    @Test
    void seesIntoHiddenAndRestrictedPartitions() {
        ROOT.run("scontrol", "create", "partitionname=secret", "nodes=c0003", "hidden=yes", "allowgroups=root");
        ROOT.run("scontrol", "create", "partitionname=empty", "state=inactive");
        try {
            String job = ROOT.submit("--hold", "-psecret");

            Snapshot snapshot = BOB.read(Part.JOBS, Part.NODES, Part.QUEUES, Part.IDENTITY);

            assertThat(snapshot.get(Part.JOBS)).extracting(Job::id).containsExactly(job);
            assertThat(snapshot.reading(Part.JOBS).orElseThrow().partial()).isNull();
            assertThat(snapshot.get(Part.NODES))
                    .hasSize(4)
                    .anyMatch(node -> node.queues().contains("secret"));
            assertThat(snapshot.get(Part.QUEUES)).extracting(it -> it.name()).contains("secret", "empty");
            assertThat(snapshot.get(Part.IDENTITY).queues()).containsExactly("batch", "debug", "gpu");
        } finally {
            Bed.empty();
            ROOT.run("scontrol", "delete", "partitionname=secret");
            ROOT.run("scontrol", "delete", "partitionname=empty");
        }
    }

    @Test
    void saysWhenPrivateDataHidesOthersJobs() {
        ALICE.submit("--hold");
        String own = BOB.submit("--hold");
        try {
            ROOT.run("sacctmgr", "-i", "modify", "user", "carol", "set", "adminlevel=operator");
            ROOT.run("bed", "mode", "private");

            Reading<List<Job>> jobs = BOB.read(Part.JOBS).reading(Part.JOBS).orElseThrow();

            assertThat(jobs.value()).extracting(Job::id).containsExactly(own);
            assertThat(jobs.partial()).startsWith("Slurm shows bob only their own jobs");
            for (Bed trusted : List.of(ROOT, new Bed("carol"))) {
                Reading<List<Job>> all =
                        trusted.read(Part.JOBS).reading(Part.JOBS).orElseThrow();
                assertThat(all.value()).hasSize(2);
                assertThat(all.partial()).isNull();
            }
        } finally {
            ROOT.run("bed", "mode", "normal");
            ROOT.run("sacctmgr", "-i", "modify", "user", "carol", "set", "adminlevel=none");
        }
    }

    @Test
    void worksWithoutAccounting() {
        try {
            ROOT.run("bed", "mode", "no-accounting");
            String job = ALICE.submit("--hold", "-pgpu", "-n2", "--gpus-per-task=1");

            Snapshot snapshot = ALICE.read(Part.SCHEDULER, Part.IDENTITY);

            assertThat(snapshot.get(Part.SCHEDULER).accounting()).isFalse();
            assertThat(snapshot.get(Part.IDENTITY))
                    .isEqualTo(new Identity(
                            "alice", List.of("hpc"), List.of(), List.of("batch", "debug", "gpu"), List.of()));
            assertThat(ALICE.job(job).resources().gpus()).isEqualTo(2);
        } finally {
            Bed.empty();
            ROOT.run("bed", "mode", "normal");
        }
    }

    @Test
    void losesOnlyAccountsWithTheDatabaseAndEverythingWithTheController() {
        try {
            ROOT.run("bed", "stop", "slurmdbd");

            Snapshot snapshot = ALICE.read(Part.NODES, Part.IDENTITY);

            assertThat(snapshot.get(Part.NODES)).hasSize(4);
            assertThat(snapshot.get(Part.IDENTITY)).isEqualTo(new Identity("alice", List.of("hpc"), null, null, null));
            assertThat(snapshot.reading(Part.IDENTITY).orElseThrow().partial()).contains("accounting does not answer");

            ROOT.run("bed", "stop", "slurmctld");

            assertThatThrownBy(() -> ALICE.read(Part.SCHEDULER, Part.JOBS, Part.NODES))
                    .isInstanceOf(Fault.class)
                    .hasMessage("The Slurm controller at head does not answer.");
        } finally {
            ROOT.run("bed", "up");
        }
    }

    @Test
    void importsWhatSacctPrints() {
        String done = ALICE.submit("-J", HOSTILE, "-pgpu", "--gpus=2", "-c3", "--mem=1G", "--wrap=srun sleep 1");
        String array = BOB.submit("--array=1-3", "--begin=now+1day");
        ROOT.run("scancel", array);
        String ids = "--jobs=" + done + "," + array;
        // The array's tasks reach the database some seconds after its state.
        Bed.await(
                "the records",
                () -> ROOT.run("sacct", "-nPX", ids, "-oJobID,State")
                        .equals(done + "|COMPLETED\n" + array + "_[1-3]|CANCELLED by 0"));
        long coreSeconds = Long.parseLong(ROOT.run("sacct", "-nPX", "--jobs=" + done, "-oCPUTimeRAW"));

        for (List<String> options : List.of(
                List.of("-P", "--format=ALL"),
                List.of("-p", "--noconvert", "--format=ALL"),
                List.of(
                        "-PnX",
                        "--format=jobid,jobidraw,cluster,partition,qos,account,group,gid,user,uid,submit,eligible,start,end,"
                                + "elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,reqtres,alloctres,timelimit,nodelist,jobname"))) {
            ReadLog log = ReadLog.of(
                    ROOT.run(Stream.concat(Stream.of("sacct", "-aD", ids), options.stream())
                                    .toArray(String[]::new)) + "\n");

            assertThat(log.rejected).isEmpty();
            assertThat(log.ids()).containsExactly(done, array + "_1", array + "_2", array + "_3");
            Attempt ran = log.attempts.getFirst();
            assertThat(ran.name()).isEqualTo(HOSTILE);
            assertThat(ran.allocated()).isEqualTo(new Resources(3, 1, 2, 1L << 30));
            assertThat(3 * ran.times().runSeconds()).isEqualTo(coreSeconds);
            assertThat(log.attempts.getLast().times().start()).isNull();
            assertThat(log.attempts.getLast().times().eligible()).isNull();
        }
        assertThatThrownBy(() -> ReadLog.of(ROOT.run("sacct", ids))).hasMessageContaining("run sacct with -P");
    }
}
