package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.change.NodeAction;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.change.SchedulerAction;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeControlTest {
    private static final String PROGRAMS =
            "SLURM_VERSION = 25.05.1\nRebootProgram = /r\nSuspendProgram = /s\nResumeProgram = /r\nSuspendTime = 9 sec\n";

    private final ScriptedSlurm slurm = new ScriptedSlurm();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RESUME        | IDLE+DRAIN                 | update NodeName=n1 State=UNDRAIN
            RESUME        | DOWN+DRAIN                 | update NodeName=n1 State=RESUME
            RESUME        | DOWN+DRAIN+REBOOT_ISSUED   | update NodeName=n1 State=UNDRAIN
            UNDRAIN       | IDLE+FAIL                  | update NodeName=n1 State=DRAIN Reason=Drained; scontrol update NodeName=n1 State=UNDRAIN
            POWER_OFF     | IDLE+DRAIN                 | Slurm lifts a drain as it powers a node off
            POWER_ON      | IDLE+POWERING_DOWN         | still powering down
            POWER_ON      | MIXED+DRAIN+POWER_DOWN     | cannot call off
            REBOOT        | IDLE+POWERED_DOWN          | does not reboot
            REBOOT        | DOWN+DRAIN                 | lose their drain
            CANCEL_REBOOT | DOWN+REBOOT_ISSUED         | has begun
            DOWN          | IDLE+REBOOT_REQUESTED      | would bring it back
            DRAIN         | MIXED+DRAIN+REBOOT_REQUESTED NextState=RESUME | would lift the drain
            DRAIN         | FUTURE                     | yet to arrive
            """)
    void suitsTheNodesState(NodeVerb verb, String state, String expected) {
        slurm.answers.put("scontrol show config", PROGRAMS);
        assertThat(plan(verb, "why", state, 1)).contains(expected);
    }

    @Test
    void refusesWhatSlurmIsNotSetUpForOrWouldNotKeep() {
        assertThat(plan(NodeVerb.REBOOT, "", "IDLE", 1)).contains("RebootProgram");
        assertThat(plan(NodeVerb.POWER_OFF, "", "IDLE", 1)).contains("SuspendProgram");
        assertThat(plan(NodeVerb.DRAIN, " ", "IDLE", 1)).contains("needs a reason");
        assertThat(plan(NodeVerb.DRAIN, "a\n\nb", "IDLE", 1)).contains("empty line");
        assertThat(plan(NodeVerb.DOWN, "é".repeat(513), "IDLE", 1)).contains("1,024 bytes");
    }

    @Test
    void drainsThousandsWithAFewCommands() {
        assertThat(plan(NodeVerb.DRAIN, "why", "IDLE", 3000))
                .isEqualTo("scontrol update NodeName=n[1-9],n[10-99],n[100-999],n[1000-2000] State=DRAIN Reason=why; "
                        + "scontrol update NodeName=n[2001-3000] State=DRAIN Reason=why");
    }

    @Test
    void countsEveryGenericResource() {
        assertThat(Gres.consumables(
                        "gpu:a:2(S:0,1),gpu:b:1,bw:no_consume:2K,nic,mps:x:9",
                        "gpu:a:1(IDX:0),gpu:b:0(IDX:N/A),mps:(null):4(0/9)"))
                .isEqualTo(Map.of(
                        "gpu:a",
                        new NodeDetails.Consumable(2, 1.0),
                        "gpu:b",
                        new NodeDetails.Consumable(1, 0.0),
                        "bw",
                        new NodeDetails.Consumable(2048, 0.0),
                        "nic",
                        new NodeDetails.Consumable(1, 0.0),
                        "mps:x",
                        new NodeDetails.Consumable(9, 4.0)));
        assertThat(Gres.consumables("gpu:a:2,gpu:b:1", "gpu:1").values()).allMatch(one -> one.allocated() == null);
    }

    @Test
    void aBackupThatStandsByIsNotInChargeAndCanBeToldToTakeOver() {
        slurm.answers.put(
                "scontrol ping",
                "Slurmctld(primary) at a is DOWN\nSlurmctld(backup1) at b is DOWN\nSlurmctld(backup2) at c is UP\n");
        slurm.answers.remove("scontrol show config");
        Snapshot before = slurm.session.read(Set.of(Part.CONTROL));
        SchedulerAction action = new SchedulerAction(SchedulerAction.Verb.TAKE_OVER, "c");

        assertThat(action.passedOver(before)).isEmpty();
        assertThat(text(slurm.session.plan(action, before))).isEqualTo("scontrol takeover 2");
    }

    @Test
    void licencesInAReservationAreNotCountedTwiceAndHiddenHoldersAreUnknown() {
        slurm.answers.put("show licenses", "LicenseName=a Total=9 Used=3 Free=6 Reserved=5 Remote=no\n");
        slurm.rows.add(Map.of("JobArrayID", "1", "Licenses", "b,a:2", "Reservation", "r"));
        slurm.rows.add(Map.of("JobArrayID", "2", "Licenses", "a"));
        License license = slurm.read(Part.LICENSES).value().getFirst();
        assertThat(license.reserved()).isEqualTo(3);
        assertThat(license.holders())
                .extracting(License.Holder::job, License.Holder::count)
                .containsExactly(tuple("1", 2L), tuple("2", 1L));

        slurm.answers.put("scontrol show config", "SLURM_VERSION = 25.05.1\nPrivateData = jobs\n");
        slurm.now = slurm.now.plusSeconds(600);
        assertThat(slurm.read(Part.LICENSES).value()).containsExactly(new License("a", null, 9L, 3L, null, null));
    }

    private String plan(NodeVerb verb, String reason, String state, int count) {
        List<String> names =
                IntStream.rangeClosed(1, count).mapToObj(number -> "n" + number).toList();
        slurm.answers.put(
                "show node",
                names.stream()
                        .map(name -> "NodeName=" + name + " CPUAlloc=0 State=" + state + "\n")
                        .collect(Collectors.joining()));
        return text(slurm.session.plan(new NodeAction(verb, names, reason), slurm.session.read(Set.of(Part.NODES))));
    }

    private static String text(Plan plan) {
        assertThat(plan.steps()).allMatch(step -> step.call().privileged());
        return Stream.of(
                        plan.steps().stream()
                                .map(step -> String.join(" ", step.call().arguments())),
                        plan.warnings().stream(),
                        plan.refused().values().stream())
                .flatMap(lines -> lines)
                .collect(Collectors.joining("; "));
    }
}
