package org.batchdeck.simulator.internal.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.batchdeck.connector.change.ReservationAction;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Snapshot;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoReservationTest {
    @TempDir
    Path home;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(home);
    }

    @Test
    void eachStandingOneComesBackTheSameWhenItsDeletionIsUndone() {
        Snapshot before = visitor.snapshot(Part.RESERVATIONS);
        assertThat(visitor.reservations()).hasSize(9);
        for (Reservation one : visitor.reservations()) {
            Visitor alone = new Visitor(home.resolve(one.id()));
            ReservationAction delete = ReservationAction.delete(List.of(one.id()));
            assertThat(alone.order(delete)).isEmpty();
            assertThat(alone.reservations()).hasSize(8);
            assertThat(alone.order(delete.undoing(before).getFirst())).isEmpty();
            assertThat(alone.reservation(one.id()))
                    .usingRecursiveComparison()
                    .ignoringFields("usedCoreSeconds")
                    .isEqualTo(one);
        }
    }

    @Test
    void aSubmittedJobRunsInTheReservationThatItNames() {
        assertThat(visitor.reserve("mine", "start=+4d duration=3h nodes=2 users=chem07 by-name=yes"))
                .isEmpty();
        String id = visitor.submit("reservation=mine cores=128 duration=1h");
        assertThat(visitor.job(id).standing().reason()).isEqualTo("Reservation");

        visitor.after(Duration.ofDays(4).plusMinutes(10));
        assertThat(visitor.job(id).hosts())
                .isEqualTo(visitor.reservation("mine").hosts());
        assertThat(visitor.reservation("mine").usedCoreSeconds()).isEqualTo(128 * 600);
    }
}
