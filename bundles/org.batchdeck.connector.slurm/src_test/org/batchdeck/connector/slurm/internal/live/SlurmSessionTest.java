package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Scheduler;
import org.batchdeck.connector.transport.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmSessionTest {
    private static final String ACCOUNTED =
            "SLURM_VERSION = 25.05.1\nAccountingStorageType = accounting_storage/slurmdbd\n";

    private final ScriptedSlurm slurm = new ScriptedSlurm();

    @Property(seed = "6")
    void keepsAnyNameAndCommentAsText(@ForAll List<String> names) {
        ScriptedSlurm own = new ScriptedSlurm();
        // Long enough for marks to straddle the reader's buffers.
        names.forEach(name -> own.rows.add(Map.of("Name", name, "Comment", "|\n~".repeat(9000), "State", "RUNNING")));

        List<Job> jobs = own.read(Part.JOBS).value();

        assertThat(jobs).extracting(Job::name).isEqualTo(names);
        assertThat(jobs).allMatch(job -> job.state() == JobState.RUNNING);
    }

    @Test
    void failsOnAnAnswerInAnotherFormatRatherThanShowNoJobs() {
        slurm.answers.put("squeue --array", "JOBID PARTITION\n1 batch\n");

        assertThat(slurm.read(Part.JOBS).failure()).contains("is not in the format asked for");
    }

    @Test
    void keepsAnUnknownStateAndDropsValuesThatMakeNoSense() {
        slurm.rows.add(Map.of("State", "DREAMING", "NumCPUs", "4294967294", "NodeList", "n[1-", "TimeUsed", "INVALID"));

        Job job = slurm.read(Part.JOBS).value().getFirst();

        assertThat(job.state()).isEqualTo(JobState.UNKNOWN);
        assertThat(job.nativeState()).isEqualTo("DREAMING");
        assertThat(Arrays.asList(
                        job.resources().cores(), job.hosts(), job.times().runSeconds()))
                .containsOnlyNulls();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tres-per-node   | gres:gpu:2                       | 6
            tres-per-node   | gres/gpu:a100:2,gres/shard:5     | 6
            tres-per-node   | gres/gpu:2080                    | 6240
            tres-per-node   | gres/gpu:1g.5gb                  | 3
            tres-per-node   | gres/gpumem:4                    | 0
            tres-per-job    | gres/gpu:5                       | 5
            tres-per-task   | cpu=2,gres/gpu:a100=1            | 4
            tres-per-socket | gres/gpu:1                       |
            tres-alloc      | cpu=4,gres/gpu=8,gres/gpu:h100=8 | 8
            """)
    void countsGpusForTheWholeJob(String field, String value, Integer gpus) {
        slurm.rows.add(Map.of("NumNodes", "3", "NumTasks", "4", field, value));

        assertThat(slurm.read(Part.JOBS).value().getFirst().resources().gpus()).isEqualTo(gpus);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PENDING      | Priority                                   | 9 | ELIGIBLE
            PENDING      | Nodes required for job are DOWN, DRAINED   | 9 | ELIGIBLE
            PENDING      | QOSMaxJobsPerUserLimit                     | 9 | BLOCKED
            PENDING      | Reservation                                | 9 | BLOCKED
            PENDING      | SomethingNew                               | 9 | BLOCKED
            PENDING      | JobHeldAdmin                               | 0 | HELD
            REQUEUE_HOLD | job requeued in held state                 | 0 | HELD
            PENDING      | launch failed requeued held                | 0 | ERROR
            PENDING      | Reservation night was deleted              | 0 | ERROR
            RUNNING      | None                                       | 9 |
            """)
    void sortsReasonsForWaiting(String state, String reason, String priority, Eligibility expected) {
        slurm.rows.add(Map.of("State", state, "Reason", reason, "PriorityLong", priority));

        assertThat(slurm.read(Part.JOBS).value().getFirst().standing().eligibility())
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "idle+planned,0,IDLE",
        "mixed+reserved,1,MIXED",
        "allocated+reboot_requested,8,ALLOCATED",
        "allocated+drain,1,DRAINING",
        "idle+completing+drain,0,DRAINING",
        "idle+maintenance+reserved,0,DRAINED",
        "idle+not_responding,0,DOWN",
        "down+drain,0,DOWN",
        "idle+cloud+powered_down+not_responding,0,ASLEEP",
        "idle+drain+powered_down,0,DRAINED",
        "allocated+not_responding+powering_up,8,ALLOCATED",
        "future,0,UNKNOWN"
    })
    void mapsNodeStatesWithTheirFlags(String state, int used, NodeState expected) {
        slurm.answers.put("show node", "NodeName=a CPUAlloc=" + used + " State=" + state + "\n");

        assertThat(slurm.read(Part.NODES).value().getFirst().state()).isEqualTo(expected);
    }

    @Test
    void reportsOnlyMeasurementsThatCanBeTrue() {
        slurm.answers.put("show node", """
                NodeName=a CPUAlloc=0 CPULoad=1.50 RealMemory=100 FreeMem=40 State=IDLE
                NodeName=b CPUAlloc=0 CPULoad=N/A RealMemory=100 FreeMem=400 State=IDLE
                NodeName=c CPUAlloc=0 CPULoad=1.50 RealMemory=100 FreeMem=40 State=DOWN
                """);
        assertThat(slurm.read(Part.NODES).value())
                .extracting(Node::readings)
                .containsExactly(new Node.Readings(1.5, 60L << 20, null), Node.Readings.UNKNOWN, Node.Readings.UNKNOWN);
    }

    @Test
    void countsANodesGpusOfEveryType() {
        assertThat(Gres.gpus("gpu:a:2(S:0,1),gpu:(null):1(IDX:0,2-3),gpu:b:0(IDX:N/A),mps:400"))
                .isEqualTo(3);
    }

    @Test
    void saysWhenTheBackupHasTakenOver() {
        slurm.answers.put("scontrol ping", "Slurmctld(primary) at one is DOWN\nSlurmctld(backup) at two is UP\n");
        slurm.answers.put(
                "scontrol show config",
                "SLURM_VERSION = 25.05.1\nSlurmctldPort = 6810-6817\nAccountingStorageType = (null)\n");

        assertThat(slurm.read(Part.SCHEDULER).value())
                .isEqualTo(new Scheduler(
                        "Slurm", "25.05.1", null, "two", 6810, null, "up on the backup controller", false));
    }

    @Test
    void asksOnlyForWhatIsWantedAndRemembersTheConfigurationForAWhile() {
        slurm.read(Part.JOBS);
        slurm.read(Part.JOBS);
        assertThat(slurm.calls)
                .extracting(Call::program)
                .containsExactly("scontrol", "squeue", "scontrol", "scontrol", "squeue");

        slurm.answers.put("scontrol show config", "SLURM_VERSION = 25.05.1\nPrivateData = jobs,usage\n");
        slurm.now = slurm.now.plus(Duration.ofMinutes(6));
        assertThat(slurm.read(Part.JOBS).partial()).contains("PrivateData=jobs");
    }

    @Test
    void namesEachGroupOnce() {
        slurm.rows.add(Map.of("JobID", "1", "GroupID", "100", "GroupName", "lab"));

        assertThat(slurm.read(Part.JOBS).value().getFirst().credentials().group())
                .isEqualTo("lab");
        assertThat(slurm.read(Part.JOBS).value().getFirst().credentials().group())
                .isEqualTo("lab");
        assertThat(slurm.count("GroupName")).isEqualTo(1);
    }

    @Test
    void believesSlurmOverThisMachineAboutTheUser() {
        slurm.answers.putAll(Map.of(
                "scontrol show config", ACCOUNTED,
                "assoc_mgr", "UserName=ann(1000) DefAccount=lab DefWckey=(null) AdminLevel=None\n",
                "id 1000", "uid=1000(other) gid=1000(other) groups=1000(other)\n",
                "show partition", "PartitionName=a AllowGroups=lab State=UP\n",
                "user=ann", "lab||normal\n"));

        assertThat(slurm.read(Part.IDENTITY).value())
                .isEqualTo(new Identity("ann", null, List.of("lab"), null, List.of("normal")));
    }

    @Test
    void listsThePartitionsThatAdmitTheUser() {
        slurm.answers.putAll(Map.of(
                "scontrol show config", ACCOUNTED,
                "id 1000", "uid=1000(ann) gid=7(lab) groups=7(lab),8(domain users)\n",
                "user=ann", "optics||normal\n",
                "format=Account,ParentName", "root|\nphysics|root\noptics|physics\n",
                "show partition", """
                        PartitionName=parent AllowAccounts=physics State=UP
                        PartitionName=denied DenyAccounts=physics State=UP
                        PartitionName=group AllowGroups=staff,lab State=DOWN
                        PartitionName=staff AllowGroups=staff State=UP
                        PartitionName=urgent AllowQos=high State=UP
                        PartitionName=draining State=DRAIN
                        """));

        assertThat(slurm.read(Part.IDENTITY).value())
                .isEqualTo(new Identity(
                        "ann",
                        List.of("lab", "domain users"),
                        List.of("optics"),
                        List.of("parent", "group"),
                        List.of("normal")));
    }
}
