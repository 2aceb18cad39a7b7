package org.batchdeck.connector.slurm.internal.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeDetails;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class GrantsTest {
    @Test
    void thePartitionsDefaultGoesFirstAndOnlyCountedThreadsAreSiblings() {
        Config perCore = new Config(Map.of("DefMemPerCPU", "2048"));
        assertThat(Grants.of(perCore, queue("100"), List.of(node(64))))
                .isEqualTo(new Grant(2, List.of(), List.of(100L << 20)));
        assertThat(Grants.of(perCore, queue("UNLIMITED"), List.of(node(32))))
                .isEqualTo(new Grant(1, List.of(2L << 30), List.of()));
        assertThat(Grants.of(new Config(Map.of()), queue("UNLIMITED"), List.of(node(32)))
                        .bytesPerNode())
                .containsExactly(1L << 37);
    }

    private static Queue queue(String memory) {
        return new Queue("batch", QueueState.OPEN, "UP", true, null, Map.of("DefMemPerNode", memory));
    }

    private static Node node(int cpus) {
        Resources all = new Resources(cpus, 1, 0, 1L << 37);
        NodeDetails details = new NodeDetails(
                new NodeDetails.Hardware(null, null, 2, 2, null),
                NodeDetails.Space.UNKNOWN,
                NodeDetails.Space.UNKNOWN,
                Map.of(),
                Set.of(),
                NodeDetails.Times.UNKNOWN,
                Map.of());
        return new Node(
                "n1",
                NodeState.IDLE,
                "IDLE",
                null,
                List.of("batch"),
                List.of(),
                all,
                all,
                Node.Readings.UNKNOWN,
                details,
                Map.of("CoresPerSocket", "16"));
    }

    @Test
    void aThreadedProgramIsToldItsOwnOptions() {
        assertThat(Submission.caveatFor(new Settings<>(Map.of(JobSetting.CORES, "8", JobSetting.NODES, "2")))
                        .orElseThrow())
                .contains("8 tasks", "--ntasks=2 --cpus-per-task=4");
        assertThat(Submission.caveatFor(new Settings<>(Map.of(JobSetting.CORES, "1"))))
                .isEmpty();
    }
}
