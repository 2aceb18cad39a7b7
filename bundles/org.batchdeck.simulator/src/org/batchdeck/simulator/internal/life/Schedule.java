package org.batchdeck.simulator.internal.life;

import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.simulator.Simulation;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of a reservation, and how it comes back.
 *
 * @param end {@link Simulation#NEVER} when it has none
 * @param days a bit for each day of the week on which it starts again, from Monday; 0 when it does not repeat
 */
public record Schedule(long start, long end, int days, int zoneSeconds) {
    static final long DAY = 86_400;
    private static final long WEEK = 7 * DAY;

    static Schedule of(Settings<ReservationSetting> settings, int zoneSeconds) {
        long start = settings.time(ReservationSetting.START).orElseThrow().getEpochSecond();
        int days = switch (settings.text(ReservationSetting.REPEAT).orElse("")) {
            case "daily" -> 0b1111111;
            case "weekdays" -> 0b0011111;
            case "weekends" -> 0b1100000;
            case "weekly" -> 1 << weekday(start + zoneSeconds);
            default -> 0;
        };
        long end = settings.number(ReservationSetting.DURATION)
                .map(seconds -> start + seconds)
                .orElse(Simulation.NEVER);
        return new Schedule(start, end, days, zoneSeconds);
    }

    /** From 0 for Monday; 1 January 1970 was a Thursday. */
    static int weekday(long localTime) {
        return Math.floorMod(Math.floorDiv(localTime, DAY) + 3, 7);
    }

    /** Whether each occurrence is over by the time of the next. */
    boolean leavesGaps() {
        return days == 0 || end - start <= (Integer.bitCount(days) == 1 ? WEEK : DAY);
    }

    /** The first occurrence that ends after this time; null if none does. */
    @Nullable
    Schedule after(long time) {
        if (end > time) {
            return this;
        }
        if (days == 0) {
            return null;
        }
        long shift = ((time - end) / DAY + 1) * DAY;
        while ((days >> weekday(start + shift + zoneSeconds) & 1) == 0) {
            shift += DAY;
        }
        return new Schedule(start + shift, end + shift, days, zoneSeconds);
    }

    boolean overlaps(long from, long until) {
        Schedule next = start < until ? after(from) : null;
        return next != null && next.start < until;
    }

    boolean covers(long from, long until) {
        Schedule next = after(from);
        return next != null && next.start <= from && until <= next.end;
    }

    boolean overlaps(Schedule other) {
        if (days == 0) {
            return other.overlaps(start, end);
        }
        // Once both have begun, every week is like the one before.
        long from = Math.max(start, other.start);
        for (Schedule one = after(from); one != null && one.start < from + 2 * WEEK; one = one.after(one.end)) {
            if (other.overlaps(one.start, one.end)) {
                return true;
            }
        }
        return false;
    }
}
