package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.change.JobVerb;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.change.SubmitAction;
import org.batchdeck.connector.driver.Driver;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReservationsTest {
    private static final String ACTIVE = """
            ReservationName=r StartTime=1799990000 EndTime=1800010000 Duration=05:33:20
               Nodes=n[1-2] NodeCnt=2 CoreCnt=4 Features=a&b PartitionName=p Flags=HOURLY,SPEC_NODES
                 NodeName=n1 CoreIDs=0-1
               TRES=cpu=8
               AllowedPartitions=p,q QOS=high
               Users=(null) Groups=(null) Accounts=x Licenses=(null) State=ACTIVE BurstBuffer=(null)
               MaxStartDelay=(null)
               Comment=see Users=eve

            """;

    private final ScriptedSlurm slurm = new ScriptedSlurm();

    @BeforeEach
    void answer() {
        slurm.answers.put("--local show reservation", ACTIVE);
        slurm.answers.put("format=ID,Name", "9|r\n");
        slurm.answers.put("show node", "");
        slurm.answers.put("sacctmgr show config", "SlurmDBD configuration:\nPrivateData = none\n");
        slurm.answers.put("sacct --local", """
                1|1799989900|1799990100|200|4|9|r
                2|1799990000|1799990010|10|2|9|
                3|1799990000|1799990010|10|2||
                4|1799990000|Unknown|10000|64|9|r
                """);
        configure("");
    }

    @Test
    void aNewerReleasesListsAndCommentAreRead() {
        assertThat(read().settings().values())
                .containsEntry(ReservationSetting.QUEUES, "p,q")
                .containsEntry(ReservationSetting.QOS, "high")
                .containsEntry(ReservationSetting.FEATURES, "a,b")
                .doesNotContainKey(ReservationSetting.USERS);
        assertThat(read().extra()).containsEntry("Comment", "see Users=eve");
    }

    @Test
    void useStartsWithTheReservationLeavesOutRunawaysAndAsksAccountingOnceAMinute() {
        slurm.rows.add(Map.of(
                "JobID", "5", "StartTime", "1799999940", "TimeUsed", "1:00", "NumCPUs", "3", "Reservation", "r"));

        assertThat(read().usedCoreSeconds()).isEqualTo(400 + 20 + 180);
        assertThat(read().usedCoreSeconds()).isEqualTo(600);
        assertThat(slurm.count("sacct --local")).isOne();
    }

    @Test
    void hiddenJobsMakeUseUnknownAndHiddenReservationsThePartPartial() {
        configure("PrivateData = jobs,reservations\n");

        assertThat(read().usedCoreSeconds()).isNull();
        assertThat(slurm.read(Part.RESERVATIONS).partial()).contains("PrivateData=reservations");
    }

    @Test
    void useIsUnknownWhenAccountingAloneHidesJobs() {
        slurm.answers.put(
                "sacctmgr show config", "PrivateData = none\nSlurmDBD configuration:\nPrivateData = accounts,jobs\n");

        assertThat(read().usedCoreSeconds()).isNull();
    }

    @Test
    void useIsUnknownWhileAccountingIsDown() {
        slurm.answers.remove("sacct --local");

        assertThat(read().usedCoreSeconds()).isNull();
    }

    @Test
    void accessByQosNeedsARecentRelease() {
        ReservationAction change = new ReservationAction(
                ReservationAction.Verb.MODIFY, List.of("r"), new Settings<>(Map.of(ReservationSetting.QOS, "low")));
        assertThat(slurm.session
                        .plan(change, slurm.session.read(change.parts()))
                        .refused()
                        .get("r"))
                .contains("25.11");

        slurm.answers.put("scontrol show config", "SLURM_VERSION = 25.11.0\n");
        slurm.read(Part.SCHEDULER);
        assertThat(slurm.session
                        .plan(change, slurm.session.read(change.parts()))
                        .steps()
                        .getFirst()
                        .call()
                        .arguments())
                .containsExactly("scontrol", "update", "ReservationName=r", "QOS=low");
    }

    @Test
    void whatSlurmLacksIsSaidForExactlyThoseSettings() {
        Driver driver = new SlurmDriver();
        assertThat(Stream.of(JobSetting.values())
                        .filter(one -> driver.whyNot(Settings.kind(SubmitAction.KIND, one))
                                .isPresent())
                        .map(Setting::id))
                .containsExactly("template", "swap", "os", "architecture", "preemptible", "preemptor");
        assertThat(Stream.of(ReservationSetting.values())
                        .filter(one -> driver.whyNot(Settings.kind("reservation modify", one))
                                .isPresent())
                        .map(Setting::id))
                .containsExactly("name", "tasks", "task-cores", "task-memory", "owner-preempts");
        assertThat(driver.whyNot(JobVerb.ADD_NODES.kind())).isPresent();
    }

    private void configure(String more) {
        slurm.answers.put(
                "scontrol show config",
                "SLURM_VERSION = 25.05.1\nAccountingStorageType = accounting_storage/slurmdbd\n" + more);
    }

    private Reservation read() {
        return slurm.read(Part.RESERVATIONS).value().getFirst();
    }
}
