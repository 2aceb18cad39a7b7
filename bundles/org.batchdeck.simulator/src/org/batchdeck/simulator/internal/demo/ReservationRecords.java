package org.batchdeck.simulator.internal.demo;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Amounts;
import org.batchdeck.simulator.internal.life.Booking;
import org.batchdeck.simulator.internal.life.Schedule;
import org.batchdeck.simulator.internal.life.World;
import org.batchdeck.simulator.internal.site.Site;

/** Tells of the demo's reservations as a scheduler would. */
final class ReservationRecords {
    private final Site site;

    ReservationRecords(Site site) {
        this.site = site;
    }

    List<Reservation> reservations(World world) {
        return world.bookings().all().stream()
                .map(booking -> reservation(booking, world))
                .toList();
    }

    private Reservation reservation(Booking booking, World world) {
        Schedule schedule = booking.schedule();
        Settings<ReservationSetting> settings = booking.settings();
        List<Amounts> nodes =
                booking.nodes().mapToObj(site.layout().machine().nodes()::get).toList();
        return new Reservation(
                booking.name(),
                booking.name(),
                state(booking, world),
                Instant.ofEpochSecond(schedule.start()),
                JobRecords.instant(schedule.end()),
                settings.text(ReservationSetting.HOSTS).orElseThrow(),
                new Resources(
                        nodes.stream().mapToInt(Amounts::cores).sum(),
                        nodes.size(),
                        nodes.stream().mapToInt(Amounts::gpus).sum(),
                        nodes.stream().mapToLong(Amounts::memoryBytes).sum()),
                settings,
                world.bookings().usedCoreSeconds(booking),
                Map.of());
    }

    private static ReservationState state(Booking booking, World world) {
        if (booking.schedule().start() > world.now()) {
            return ReservationState.PLANNED;
        }
        return !booking.is(ReservationSetting.MAINTENANCE)
                        && booking.nodes()
                                .anyMatch(node -> !world.condition(node).inService())
                ? ReservationState.DEGRADED
                : ReservationState.ACTIVE;
    }
}
