package org.batchdeck.resources.internal.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.edit.Equipment;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;
import org.junit.jupiter.api.Test;

class CapacityTest {
    private static final List<Node> NODES = List.of(node("n1", 0), node("n2", 2), node("n3", 8), node("n4", 0));

    @Test
    void onlyAWholeNodesReservationHoldsItsMemoryAndAPlannedOneHoldsNothing() {
        Snapshot snapshot = Snapshot.EMPTY.with(Part.NODES, Reading.of(NODES, Instant.EPOCH));
        assertThat(amounts(snapshot, Capacity.CORES)).isEqualTo(new Capacity.Amounts(32L, null, 10L));

        Snapshot reserved = snapshot.with(
                Part.RESERVATIONS,
                Reading.of(
                        List.of(
                                reservation("n1", 8, ReservationState.ACTIVE),
                                reservation("n[1-2]", 4, ReservationState.ACTIVE),
                                reservation("n4", 8, ReservationState.PLANNED)),
                        Instant.EPOCH));

        assertThat(Stream.of(Capacity.values()).map(kind -> amounts(reserved, kind)))
                .containsExactly(
                        new Capacity.Amounts(4L, 2L, 2L),
                        new Capacity.Amounts(32L, 10L, 10L),
                        new Capacity.Amounts(400L, 100L, 10L),
                        new Capacity.Amounts(null, null, null),
                        new Capacity.Amounts(null, null, null));
    }

    @Test
    void aSchedulerThatCannotRefuseJobsClosesAQueueByStoppingIt() {
        assertThat(Stream.of(
                                QueueSetting.STATE,
                                Property.like(QueueSetting.STATE).taking(ValueForm.CHOICE, "open", "stopped"))
                        .map(state -> QueueGate.CLOSE.stateIn(
                                new Schema(Equipment.QUEUE, "queue", List.of(state), Set.of(), Map.of(), Map.of()))))
                .containsExactly(QueueState.CLOSED, QueueState.STOPPED);
    }

    private static Capacity.Amounts amounts(Snapshot snapshot, Capacity kind) {
        return kind.in(
                new QueueUse(new Queue("batch", QueueState.OPEN, "", true, null, Map.of()), NODES, null),
                Capacity.reservedShares(snapshot).orElse(null));
    }

    private static Reservation reservation(String hosts, int cores, ReservationState state) {
        return new Reservation(
                "r",
                "r",
                state,
                Instant.EPOCH,
                null,
                hosts,
                new Resources(cores, null, null, null),
                new Settings<ReservationSetting>(Map.of()),
                null,
                Map.of());
    }

    private static Node node(String name, int allocated) {
        return new Node(
                name,
                NodeState.MIXED,
                "",
                null,
                List.of("batch"),
                List.of(),
                new Resources(8, 1, 0, 100L),
                new Resources(allocated, 1, 0, (long) allocated),
                Node.Readings.UNKNOWN,
                Map.of());
    }
}
