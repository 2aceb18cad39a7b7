package org.batchdeck.resources.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Resources;
import org.junit.jupiter.api.Test;

class DistributionTest {
    @Test
    void theWorkedExampleHoldsAndANodeWithNoReadingIsUnknown() {
        List<Node> nodes = List.of(loaded(0.0), loaded(2.0), loaded(19.0), loaded(20.0), loaded(null));
        Distribution used = Distribution.of(Measure.CPU_USED, nodes);
        assertThat(used.counts()).containsExactly(1, 1, 0, 0, 0, 0, 0, 0, 0, 2);
        assertThat(used.unknown()).isEqualTo(1);
        assertThat(used.deviation()).isCloseTo(46.42, within(0.005));
        assertThat(Distribution.of(Measure.MEMORY_USED, nodes).deviation()).isNull();
    }

    @Test
    void eachBarOpensExactlyItsNodesOnEveryEdge() {
        List<Node> nodes = new ArrayList<>(List.of(loaded(null)));
        IntStream.rangeClosed(0, 250).forEach(tenths -> nodes.add(loaded(tenths / 10.0)));
        Table table = Table.of(
                List.of(Field.<Node>of(Measure.CPU_USED.column(), "", Unit.RATIO, Measure.CPU_USED::of)), nodes);
        List<Integer> opened = IntStream.rangeClosed(0, 10)
                .mapToObj(
                        bucket -> Filter.apply(Measure.CPU_USED.nodesIn(bucket).filter(), table, ZoneOffset.UTC)
                                .size())
                .toList();
        assertThat(opened).containsExactly(20, 20, 20, 20, 20, 20, 20, 20, 20, 71, 1);
        assertThat(Distribution.of(Measure.CPU_USED, nodes).counts()).isEqualTo(opened.subList(0, 10));
    }

    @Test
    void coresAreStrandedOnlyWhereMemoryIsFullAndJobsCouldStart() {
        assertThat(Stranding.cores(node(NodeState.MIXED, 4, 100L, null))).isEqualTo(16);
        assertThat(Stranding.cores(node(NodeState.MIXED, 4, 90L, null))).isEqualTo(14);
        assertThat(Stranding.cores(node(NodeState.MIXED, 19, 90L, null))).isZero();
        assertThat(Stranding.cores(node(NodeState.MIXED, 4, 89L, null))).isZero();
        assertThat(Stranding.cores(node(NodeState.DRAINING, 4, 100L, null))).isZero();
        assertThat(Stranding.cores(node(NodeState.MIXED, 4, null, null))).isNull();
    }

    private static Node loaded(Double load) {
        return node(NodeState.MIXED, 4, 10L, load);
    }

    private static Node node(NodeState state, int cores, Long memory, Double load) {
        return new Node(
                "n",
                state,
                "",
                null,
                List.of(),
                List.of(),
                new Resources(20, 1, 0, 100L),
                new Resources(cores, 1, 0, memory),
                new Node.Readings(load, null, null),
                Map.of());
    }
}
