package org.batchdeck.resources.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.resources.internal.node.NodeFigures;
import org.junit.jupiter.api.Test;

class SlotsTest {
    private static final List<Node> NODES = List.of(
            node(NodeState.IDLE, 0),
            node(NodeState.MIXED, 3),
            node(NodeState.DRAINING, 2),
            node(NodeState.DRAINED, 0),
            node(NodeState.DOWN, 0));

    @Test
    void aDrainedOrDownNodesFreeCoresAreNotAvailable() {
        assertThat(counts(QueueState.OPEN, NODES)).containsExactly(40L, 5L, 13L, null, 14L, null, 8L);
    }

    @Test
    void aStoppedQueueHasNothingAvailable() {
        assertThat(counts(QueueState.STOPPED, NODES)).containsExactly(40L, 5L, 0L, null, 27L, null, 8L);
    }

    @Test
    void theSchedulersOwnCountsComeBeforeTheNodesCores() {
        Queue queue = new Queue(
                "batch", QueueState.OPEN, "", false, null, Map.of(), new Queue.SlotCounts(70, 6, 5, 4, 3, 2, 1), null);
        assertThat(Stream.of(Slots.values()).map(slots -> slots.in(new QueueUse(queue, NODES, null))))
                .containsExactly(70L, 6L, 5L, 4L, 3L, 2L, 1L);
    }

    @Test
    void unreadNodesGiveUnknownSlotsNotZero() {
        assertThat(counts(QueueState.OPEN, null)).containsOnlyNulls();
        assertThat(new NodeFigures().figures(Snapshot.EMPTY))
                .isNotEmpty()
                .allMatch(figure -> figure.quantity().value() == null);
    }

    @Test
    void aNodeInTwoQueuesCountsOnceInTheClustersTotal() {
        List<Figure> figures =
                new NodeFigures().figures(Snapshot.EMPTY.with(Part.NODES, Reading.of(NODES, Instant.EPOCH)));
        assertThat(figures.stream()
                        .limit(6)
                        .map(figure -> figure.label() + " " + figure.quantity().value()))
                .containsExactly("Busy 2", "Idle 1", "Drained 1", "Down 1", "Total 5", "Cores allocated 0.125");
    }

    private static List<Long> counts(QueueState state, List<Node> nodes) {
        QueueUse use = new QueueUse(new Queue("batch", state, "", true, null, Map.of()), nodes, null);
        return Stream.of(Slots.values()).map(slots -> slots.in(use)).toList();
    }

    private static Node node(NodeState state, int allocated) {
        return new Node(
                "n",
                state,
                "",
                null,
                List.of("batch", "debug"),
                List.of(),
                new Resources(8, 1, 0, null),
                new Resources(allocated, 1, 0, null),
                Node.Readings.UNKNOWN,
                Map.of());
    }
}
