package org.batchdeck.resources.internal.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.text.Palette;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ScaleTest {
    @Test
    void numbersFallIntoRoundRangesAndOutliersIntoAnOpenOne() {
        List<@Nullable Object> values =
                new ArrayList<>(IntStream.range(0, 50).boxed().toList());
        values.add(9000);
        values.add(null);
        Scale scale = scale("jobs", Unit.COUNT, values);
        assertThat(scale.shades())
                .extracting(Shade::label)
                .containsExactly("0 – 9", "10 – 19", "20 – 29", "30 – 39", "40 – 49", "from 50", "unknown");
        assertThat(IntStream.of(9, 10, 50, 51).map(scale::classOf)).containsExactly(0, 1, 5, 6);
        assertThat(scale("memory", Unit.BYTES, List.of(2L << 30, 1L << 30, 2L << 30))
                        .shades())
                .extracting(Shade::label)
                .containsExactly("1 GiB", "2 GiB");
    }

    @Test
    void loadHasFixedClassesAndRareWordsShareOne() {
        assertThat(scale(Attribute.LOAD, Unit.RATIO, List.of(1.0, 0.0, 1.5, Double.NaN))
                        .shades())
                .extracting(Shade::label)
                .containsExactly("under 5%", "75–110%", "over 110%", "unknown");
        assertThat(scale(
                                "features",
                                Unit.LIST,
                                List.of(List.of("b", "c"), List.of(), List.of("b", "c"), List.of(), List.of("a")))
                        .shades())
                .extracting(Shade::label)
                .containsExactly("b, c", "none", Palette.OTHERS);
    }

    @Test
    void aBreakdownCountsNodesAndCoresAndUnknownJobsAreNotNone() {
        Table nodes = Table.ofValues(
                List.of(
                        new Column("name", "Node", Unit.HOSTS),
                        new Column("cores", "Cores", Unit.COUNT),
                        new Column("cores-allocated", "Allocated", Unit.COUNT),
                        new Column("load", "Load", Unit.NUMBER)),
                List.of(List.of("n1", 8, 0, 0.0), List.of("n2", 16, 16, 12.0), List.of("n3", 4, 0, 0.0)));
        Survey survey = new Survey(nodes, new Notes(Map.of()), Snapshot.EMPTY);
        Table counts = new Breakdown(
                        survey,
                        scale("type", Unit.TEXT, List.of("a", "a", "b")),
                        scale(Survey.STATE, Unit.STATE, List.of(NodeState.IDLE, NodeState.ALLOCATED, NodeState.IDLE)))
                .table();
        assertThat(Stream.of("value", "nodes", "cores", "nodes-idle", "nodes-allocated")
                        .map(id -> counts.value(0, id)))
                .containsExactly("a", 2, 24L, 1, 1);
        assertThat(survey.names(survey.matching("load-per-core>70%", ZoneOffset.UTC)))
                .containsExactly("n2");
        assertThat(survey.rows().value(0, "job")).isNull();
    }

    private static Scale scale(String id, Unit unit, List<@Nullable Object> values) {
        return Scale.of(new Attribute(new Column(id, id, unit), values, List.of()), ZoneOffset.UTC, 2);
    }
}
