package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.batchdeck.connector.model.Control;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Vitals;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What other sites' releases printed. */
@EnabledIfEnvironmentVariable(
        named = "BATCHDECK_SHARED_DATA",
        matches = ".+",
        disabledReason = "../shared/data is absent")
class CapturesTest {
    private final ScriptedSlurm slurm = new ScriptedSlurm();

    @Test
    void readsNodes() throws IOException {
        answer("show node", "sckyzo-24.11.7-scontrol_nodes.txt");
        List<Node> nodes = slurm.read(Part.NODES).value();

        // sinfo's view of the same cluster.
        assertThat(nodes)
                .extracting(node -> String.join(
                        " ",
                        node.name(),
                        Long.toString(node.allocated().memoryBytes() >> 20),
                        Long.toString(node.installed().memoryBytes() >> 20),
                        node.allocated().cores() + "/" + node.installed().cores(),
                        node.state().word()))
                .hasSize(20)
                .containsExactlyInAnyOrderElementsOf(capture("sckyzo-24.11.7-node_detail.txt")
                        .lines()
                        .map(line -> line.replaceFirst("/\\d+/\\d+(/\\d+ \\w+).*", "$1"))
                        .distinct()
                        .toList());
        assertThat(nodes.stream().mapToInt(node -> node.installed().gpus()).sum())
                .isEqualTo(40);
        assertThat(nodes)
                .filteredOn(node -> node.details().consumables().size() == 2)
                .hasSize(2);
        assertThat(nodes.getFirst().queues()).containsExactly("cpu", "debug", "high");
        assertThat(nodes.getFirst().details().hardware())
                .isEqualTo(new NodeDetails.Hardware(
                        "x86_64",
                        "Linux 6.18.33.2-microsoft-standard-WSL2 #1 SMP PREEMPT_DYNAMIC Thu Jun 18 21:54:43 UTC 2026",
                        1,
                        2,
                        null));
    }

    @Test
    void readsPartitionsAndLicences() throws IOException {
        answer("show partition", "gcm-scontrol-partitions.txt");
        answer("show licenses", "sckyzo-24.11.7-licenses.txt");

        List<Queue> queues = slurm.read(Part.QUEUES).value();
        assertThat(queues)
                .hasSize(3)
                .allMatch(queue ->
                        queue.state() != QueueState.UNKNOWN && queue.extra().containsKey("TotalNodes"));
        assertThat(queues.getFirst())
                .extracting(Queue::name, Queue::preferred, Queue::limitSeconds, Queue::defaultSeconds)
                .containsExactly("partition1", true, 259_200L, 300L);
        assertThat(slurm.read(Part.LICENSES).value()).isEmpty();
    }

    @Test
    void readsTheConfigurationAndDiagnostics() throws IOException {
        answer("scontrol show config", "gcm-scontrol-config-23.02.2.txt");
        answer("sdiag", "sckyzo-24.11.7-scheduler.txt");

        assertThat(slurm.read(Part.SCHEDULER).value().version()).isEqualTo("23.02.2");
        assertThat(slurm.read(Part.HEALTH).value().figures())
                .containsKeys(Vitals.Figure.CYCLE_MEAN, Vitals.Figure.THREADS, Vitals.Figure.STARTED);
        assertThat(slurm.read(Part.HEALTH).value().calls())
                .extracting(Vitals.Calls::kind)
                .contains("type", "user");
        assertThat(slurm.read(Part.CONTROL).value().services())
                .extracting(
                        Control.Service::id, Control.Service::address, Control.Service::up, Control.Service::messages)
                .contains(
                        tuple(
                                "scheduler",
                                "one:6810-6817",
                                true,
                                List.of("A scheduling cycle takes 0.78 ms on average.")),
                        tuple("accounting", "slurmdb:6819", false, List.of("sacctmgr failed.")));
    }

    @Test
    void readsReservations() throws IOException {
        slurm.answers.put("show node", "");
        answer("show reservation", "sckyzo-24.11.7-reservations.txt");
        assertThat(slurm.read(Part.RESERVATIONS).value()).isEmpty();
        answerInEpochTimes("sckyzo-reservations.txt");
        assertThat(slurm.read(Part.RESERVATIONS).value())
                .extracting(Reservation::name, Reservation::hosts)
                .containsExactly(tuple("pre-reservation-maintenance", "node[001-102]"));
        answerInEpochTimes("sckyzo-reservations_relative_time.txt");
        assertThat(slurm.read(Part.RESERVATIONS).value())
                .extracting(Reservation::name, Reservation::hosts)
                .containsExactly(tuple("maint-158", "c[1-4]"));
    }

    private void answer(String command, String file) throws IOException {
        slurm.answers.put(command, capture(file));
    }

    /** These were captured without the SLURM_TIME_FORMAT that the driver sets. */
    private void answerInEpochTimes(String file) throws IOException {
        slurm.answers.put(
                "show reservation",
                capture(file).replaceAll("StartTime=\\S+ EndTime=\\S+", "StartTime=1900000000 EndTime=1900007200"));
    }

    private static String capture(String file) throws IOException {
        return Files.readString(Path.of(System.getenv("BATCHDECK_SHARED_DATA"), "slurm-live", file));
    }
}
