package org.batchdeck.connector.slurm.internal.sacct;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/** Turns the times of one log into seconds since 1970. */
final class Stamps {
    private static final int DAY = 86_400;
    private static final int DAYS_REMEMBERED = 1 << 12;

    /** The two readings of a time, which differ only where the clocks changed. */
    record Stamp(long earlier, long later) {
        /** The later reading if it is not after the bound, which makes for the shorter wait. */
        Instant notAfter(@Nullable Instant bound) {
            return Instant.ofEpochSecond(bound != null && later <= bound.getEpochSecond() ? later : earlier);
        }
    }

    /** A day of the calendar on which the clocks did not change. */
    private record SteadyDay(long date, long midnight) {}

    private final ZoneRules rules;
    private final TimeSpellings spellings;
    private final @Nullable SteadyDay[] days = new SteadyDay[DAYS_REMEMBERED];
    private boolean zoneUsed;

    Stamps(ZoneId zone, TimeSpellings spellings) {
        rules = zone.getRules();
        this.spellings = spellings;
    }

    /** Whether any time so far has carried no zone of its own. */
    boolean zoneUsed() {
        return zoneUsed;
    }

    @Nullable
    Stamp parse(String text) {
        Stamp usual = usual(text);
        if (usual != null) {
            return usual;
        }
        if (Amounts.absent(text) || text.equals("0")) {
            return null;
        }
        if (TimeSpellings.isEpoch(text)) {
            return exactly(Long.parseLong(text));
        }
        TimeSpellings.Written written = spellings.parse(text);
        ZoneOffset offset = written.offset();
        return offset == null ? local(written.time()) : exactly(written.time().toEpochSecond(offset));
    }

    /** The quick way, for sacct's own spelling on a day that has been met before. */
    private @Nullable Stamp usual(String text) {
        if (text.length() != 19
                || text.charAt(4) != '-'
                || text.charAt(7) != '-'
                || (text.charAt(10) != 'T' && text.charAt(10) != ' ')
                || text.charAt(13) != ':'
                || text.charAt(16) != ':') {
            return null;
        }
        long year = Numbers.digits(text, 0, 4);
        int month = twoDigits(text, 5, 13);
        int day = twoDigits(text, 8, 32);
        int hour = twoDigits(text, 11, 24);
        int minute = twoDigits(text, 14, 60);
        int second = twoDigits(text, 17, 60);
        if ((year | month | day | hour | minute | second) < 0) {
            return null;
        }
        long date = date(year, month, day);
        SteadyDay known = days[(int) (date % DAYS_REMEMBERED)];
        return known == null || known.date() != date
                ? null
                : exactly(known.midnight() + hour * 3600L + minute * 60L + second);
    }

    private Stamp local(LocalDateTime time) {
        zoneUsed = true;
        ZoneOffsetTransition change = rules.getTransition(time);
        if (change != null) {
            long before = time.toEpochSecond(change.getOffsetBefore());
            long after = time.toEpochSecond(change.getOffsetAfter());
            return new Stamp(Math.min(before, after), Math.max(before, after));
        }
        long seconds = time.toEpochSecond(rules.getOffset(time));
        long midnight = seconds - time.toLocalTime().toSecondOfDay();
        ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(midnight - DAY));
        if (next == null || next.toEpochSecond() > midnight + 2 * DAY) {
            long date = date(time.getYear(), time.getMonthValue(), time.getDayOfMonth());
            days[(int) (date % DAYS_REMEMBERED)] = new SteadyDay(date, midnight);
        }
        return exactly(seconds);
    }

    private static long date(long year, int month, int day) {
        return (year * 13 + month) * 32 + day;
    }

    private static int twoDigits(String text, int at, int bound) {
        char tens = text.charAt(at);
        char ones = text.charAt(at + 1);
        int number = (tens - '0') * 10 + (ones - '0');
        return Numbers.isDigit(tens) && Numbers.isDigit(ones) && number < bound ? number : -1;
    }

    private static Stamp exactly(long seconds) {
        return new Stamp(seconds, seconds);
    }
}
