package org.batchdeck.resources.internal.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.AuditLog;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.change.NodeVerb;
import org.batchdeck.connector.change.Preview;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.cluster.Clusters;
import org.batchdeck.connector.cluster.Role;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.transport.Transports;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeOrdersTest {
    private final Mute scheduler = new Mute();
    private Changes changes;
    private Cluster cluster;
    private Documents documents;
    private NodeOrders orders;

    @BeforeEach
    void open(@TempDir Path folder) {
        Home home = Home.open(folder);
        Clusters clusters = new Clusters(home, new Transports(), List.of(scheduler));
        clusters.add(new Profile("alpha", "mute", null));
        cluster = clusters.get("alpha");
        documents = new Documents(home);
        changes = new Changes(clusters, new AuditLog(home), List.of(new NoteAction.Revival(documents)));
        orders = new NodeOrders(documents, cluster);
    }

    @Test
    void aKeptReasonShowsOnlyWhileItsDrainLasts() {
        run(orders.actions(NodeVerb.DRAIN, List.of("n1", "n2"), "bad DIMM"));
        run(orders.rewording(List.of("n2"), "fan"));
        assertThat(column("reason")).containsExactly("bad DIMM", "fan", null);
        assertThat(column("memory-available")).containsExactly(0L, 0L, 1000L);
        assertThat(column("consumables-available"))
                .containsExactly(List.of("scratch=0"), List.of("scratch=0"), List.of("scratch=60"));
        assertThatThrownBy(() -> orders.rewording(List.of("n3"), "fan")).hasMessageContaining("n3 is not");

        run(orders.undraining(List.of("n1", "n2"), "bad DIMM"));
        assertThat(column("reason")).containsExactly(null, "fan", null);
        changes.apply(changes.previewUndo(cluster, (String) null), true);
        assertThat(column("reason")).containsExactly("bad DIMM", "fan", null);

        scheduler.drained.remove("n1");
        assertThat(column("reason")).containsExactly(null, "fan", null);
        new EndedDrains(documents).run(cluster, Role.AGENT);
        scheduler.drained.add("n1");
        assertThat(column("reason")).containsExactly(null, "fan", null);
    }

    @Test
    void aConfiguredCommandRunsAsWordsOnKnownNodesAndIsGraveWithJobs() {
        assertThatThrownBy(() -> orders.actions(NodeVerb.POWER_OFF, List.of("n1"), ""))
                .hasMessageContaining("power-commands");
        for (String bad : List.of("pm --off", "pm {node} {nodes}", "pm {node}; true", "{node} off", "pm 'a {node}")) {
            assertThatThrownBy(() ->
                            PowerCommands.configuring(documents, cluster, Map.of(PowerCommands.Line.POWER_OFF, bad)))
                    .isInstanceOf(Fault.class);
        }
        run(List.of(PowerCommands.configuring(
                documents,
                cluster,
                Map.of(
                        PowerCommands.Line.POWER_OFF,
                        "bmc -H {node}-bmc 'power off'",
                        PowerCommands.Line.POWER_ON,
                        "pm --on {nodes}"))));

        assertThat(changes.preview(cluster, orders.actions(NodeVerb.POWER_OFF, List.of("n2"), ""))
                        .grave())
                .isFalse();
        Preview busy = changes.preview(cluster, orders.actions(NodeVerb.POWER_OFF, List.of("n1", "n2", "n9"), ""));
        assertThat(busy.grave()).isTrue();
        assertThat(busy.warnings()).contains("This kills 1 job: 7.");
        assertThat(changes.apply(busy, true).summary()).isEqualTo("2 sent, 1 failed");
        run(orders.actions(NodeVerb.POWER_ON, List.of("n1", "n2"), ""));
        assertThat(scheduler.run)
                .containsExactly(
                        List.of("bmc", "-H", "n1-bmc", "power off"),
                        List.of("bmc", "-H", "n2-bmc", "power off"),
                        List.of("pm", "--on", "n[1-2]"));
    }

    @Test
    void overlappingJobsCountOnceInActiveTime() {
        List<Attempt> attempts = List.of(
                attempt("n[1-2]", 50, 150L),
                attempt("n1", 120, 130L),
                attempt("n1", 140, 160L),
                attempt("n2", 190, null));

        assertThat(ActiveTimes.seconds(attempts, Instant.ofEpochSecond(100), Instant.ofEpochSecond(200)))
                .isEqualTo(Map.of("n1", 60L, "n2", 60L));
    }

    private static Attempt attempt(String hosts, long start, Long end) {
        return new Attempt(
                "1",
                null,
                end == null ? JobState.RUNNING : JobState.COMPLETED,
                Attempt.Role.JOB,
                new Credentials(null, null, null, null, null),
                new Resources(1, 1, 0, null),
                null,
                new JobTimes(
                        null,
                        null,
                        Instant.ofEpochSecond(start),
                        end == null ? null : Instant.ofEpochSecond(end),
                        null,
                        null),
                Attempt.Outcome.UNKNOWN,
                hosts);
    }

    private void run(List<Action> actions) {
        assertThat(changes.apply(changes.preview(cluster, actions), true).succeeded())
                .isTrue();
    }

    private List<Object> column(String id) {
        cluster.fresh(Set.of(Part.NODES));
        Table nodes = new NodesDataset(documents, null)
                .read(Request.of(cluster, ZoneOffset.UTC).with(NodesDataset.WITHOUT_HISTORY));
        return IntStream.range(0, nodes.size())
                .mapToObj(row -> nodes.value(row, id))
                .toList();
    }
}
