package org.batchdeck.ui.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphLayoutTest {
    @Test
    void aCrowdIsFoldedAndALongLinePassesBetweenTheBoxes() {
        List<Network.Edge> edges = new ArrayList<>(List.of(edge("c", "a"), edge("a", "b"), edge("c", "b")));
        IntStream.range(0, 1986).forEach(user -> edges.add(edge("u" + user, "c")));
        GraphLayout layout = layout("c", edges);

        GraphLayout.Box fold = layout.boxes().stream()
                .filter(box -> !box.folded().isEmpty())
                .findFirst()
                .orElseThrow();
        assertThat(fold.vertex().title()).isEqualTo("and 1,980 more");
        assertThat(layout.lines()).hasSize(10);
        GraphLayout.Box middle = layout.box("a").orElseThrow();
        GraphLayout.Spot lane = layout.lines().get(2).way().get(1);
        assertThat(lane.x()).isEqualTo(middle.x());
        assertThat(middle.contains(lane.x(), lane.y())).isFalse();
        assertThat(layout.reasonsFor(layout.box("b").orElseThrow())).containsExactly("a>b", "c>b");
        assertThat(layout.beside(middle, 1, 0).key()).isEqualTo("b");
        assertThat(layout.beside(layout.box("u5").orElseThrow(), 0, 1)).isEqualTo(fold);
    }

    @Test
    void noBoxesOverlapAndAllFitWhateverTheEdgesAndTheirCircles() {
        Random random = new Random(6);
        for (int round = 0; round < 100; round++) {
            List<Network.Edge> edges = new ArrayList<>(List.of(edge("n0", "n1")));
            IntStream.range(0, random.nextInt(25))
                    .forEach(any -> edges.add(edge("n" + random.nextInt(12), "n" + random.nextInt(12))));
            GraphLayout layout = layout("n0", edges);
            Viewport view = Viewport.fitting(layout, 70, 30);
            assertThat(layout.box("n0").orElseThrow().x()).isZero();
            for (GraphLayout.Box box : layout.boxes()) {
                assertThat(layout.boxes())
                        .filteredOn(other -> other.x() == box.x() && Math.abs(other.y() - box.y()) < GraphLayout.HEIGHT)
                        .containsExactly(box);
                assertThat(view.revealing(box, 70, 30)).isEqualTo(view);
            }
        }
    }

    private static Network.Edge edge(String from, String to) {
        return new Network.Edge(from, to, from + ">" + to, false);
    }

    private static GraphLayout layout(String centre, List<Network.Edge> edges) {
        return new GraphLayout(new Network(
                centre,
                edges.stream()
                        .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                        .distinct()
                        .map(key -> new Network.Vertex(key, key, key.substring(0, 1), "", null))
                        .toList(),
                edges));
    }
}
