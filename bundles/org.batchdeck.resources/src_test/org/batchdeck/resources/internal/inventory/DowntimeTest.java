package org.batchdeck.resources.internal.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class DowntimeTest {
    private final List<Recordings.Change> nodes = new ArrayList<>();

    @Test
    void timeOutIsSplitByCauseAndUnobservedTimeCountsNeitherWay() {
        seen(0, "n1", NodeState.IDLE, null);
        seen(0, "n2", NodeState.IDLE, null);
        seen(2, "n1", NodeState.DOWN, "disk");
        seen(3, "n2", NodeState.DRAINED, "fan");
        seen(8, "n1", NodeState.IDLE, null);
        nodes.addFirst(new Recordings.Change(at(9), "n2", "", null));
        Reservation window = new Reservation(
                "w",
                "w",
                ReservationState.ACTIVE,
                at(7),
                at(20),
                "n2",
                new Resources(null, null, null, null),
                new Settings<>(Map.of(ReservationSetting.MAINTENANCE, "yes")),
                null,
                Map.of());
        // It was deleted at 8, long before its end.
        List<Recordings.Change> reservations = List.of(
                new Recordings.Change(at(8), "w", "", null),
                new Recordings.Change(at(1), "w", null, JsonFile.textOf(window)));

        Downtime downtime =
                Downtime.of(nodes, reservations, List.of(new Period(at(1), at(4)), new Period(at(6), at(10))));

        assertThat(downtime.outages())
                .extracting(one -> one.node() + " " + one.cause().word() + " " + one.reason() + " " + one.hours())
                .containsExactlyInAnyOrder("n1 down disk 4.0", "n2 drained fan 3.0", "n2 maintenance fan 1.0");
        assertThat(downtime.nodeHours()).isEqualTo(7 + 6);
    }

    private void seen(int hour, String name, NodeState state, String reason) {
        Resources cores = new Resources(4, 1, 0, null);
        nodes.addFirst(new Recordings.Change(
                at(hour),
                name,
                null,
                JsonFile.textOf(new Node(
                        name,
                        state,
                        "",
                        reason,
                        List.of(),
                        List.of(),
                        cores,
                        cores,
                        Node.Readings.UNKNOWN,
                        Map.of()))));
    }

    private static Instant at(int hour) {
        return Instant.ofEpochSecond(hour * 3600L);
    }
}
