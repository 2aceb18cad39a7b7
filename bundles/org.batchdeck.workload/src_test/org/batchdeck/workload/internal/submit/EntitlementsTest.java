package org.batchdeck.workload.internal.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.junit.jupiter.api.Test;

class EntitlementsTest {
    @Test
    void onlyWhatTheUserMayUseIsOffered() {
        Snapshot snapshot = Snapshot.EMPTY
                .with(
                        Part.QUEUES,
                        Reading.of(
                                List.of(
                                        queue("open", QueueState.OPEN),
                                        queue("closed", QueueState.CLOSED),
                                        queue("theirs", QueueState.OPEN)),
                                Instant.EPOCH))
                .with(
                        Part.RESERVATIONS,
                        Reading.of(
                                List.of(
                                        reservation("mine", Map.of(ReservationSetting.USERS, "bob,ana")),
                                        reservation("bobs", Map.of(ReservationSetting.USERS, "bob")),
                                        reservation(
                                                "my-group",
                                                Map.of(
                                                        ReservationSetting.USERS,
                                                        "bob",
                                                        ReservationSetting.GROUPS,
                                                        "lab")),
                                        reservation("my-account", Map.of(ReservationSetting.ACCOUNTS, "chem")),
                                        reservation(
                                                "other-account",
                                                Map.of(
                                                        ReservationSetting.USERS,
                                                        "ana",
                                                        ReservationSetting.ACCOUNTS,
                                                        "bio"))),
                                Instant.EPOCH));
        assertThat(Entitlements.of(
                        new Identity("ana", List.of("lab"), List.of("chem"), List.of("open", "closed"), null),
                        snapshot))
                .isEqualTo(Map.of(
                        JobSetting.QUEUE,
                        List.of("open"),
                        JobSetting.RESERVATION,
                        List.of("mine", "my-group", "my-account"),
                        JobSetting.GROUP,
                        List.of("lab"),
                        JobSetting.ACCOUNT,
                        List.of("chem"),
                        JobSetting.QOS,
                        List.of()));
    }

    private static Queue queue(String name, QueueState state) {
        return new Queue(name, state, "", false, null, Map.of());
    }

    private static Reservation reservation(String id, Map<ReservationSetting, String> access) {
        return new Reservation(
                id,
                id,
                ReservationState.ACTIVE,
                Instant.EPOCH,
                null,
                null,
                new Resources(null, null, null, null),
                new Settings<>(access),
                null,
                Map.of());
    }
}
