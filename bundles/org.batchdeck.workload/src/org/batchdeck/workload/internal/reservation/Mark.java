package org.batchdeck.workload.internal.reservation;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationSlot;
import org.batchdeck.connector.setting.Settings;
import org.jspecify.annotations.Nullable;

/**
 * How a reservation is known again. Names and numbers are reused, so its time is part of that.
 *
 * @param id null until the scheduler has been seen to hold it
 */
record Mark(
        @Nullable String id,
        String name,
        Instant start,
        @Nullable Instant end,
        boolean repeats) {

    private static final long DAY = 86_400;
    private static final long CLOCK_CHANGE = 3600;

    static Mark of(Reservation it) {
        return new Mark(it.id(), it.name(), it.start(), it.end(), it.settings().has(ReservationSetting.REPEAT));
    }

    static Mark of(Settings<ReservationSetting> wanted) {
        ReservationSlot slot = ReservationSlot.of(wanted);
        return new Mark(
                null,
                wanted.text(ReservationSetting.NAME).orElseThrow(),
                slot.start(),
                slot.end(),
                wanted.has(ReservationSetting.REPEAT));
    }

    boolean fits(Reservation it) {
        if (!name.equals(it.name()) || (id != null && !id.equals(it.id()))) {
            return false;
        }
        long later = Duration.between(start, it.start()).toSeconds();
        if (repeats && later > DAY / 2 && it.settings().has(ReservationSetting.REPEAT)) {
            return Stream.of(-CLOCK_CHANGE, 0L, CLOCK_CHANGE)
                    .anyMatch(shift -> isSmall((later + shift + DAY / 2) % DAY - DAY / 2));
        }
        return isSmall(later);
    }

    boolean isOver(Instant now) {
        return !repeats && end != null && end.isBefore(now);
    }

    /** Schedulers round times to minutes. */
    private static boolean isSmall(long seconds) {
        return Math.abs(seconds) < 60;
    }
}
