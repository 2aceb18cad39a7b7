package org.batchdeck.simulator.internal.life;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringTokenizer;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.setting.ValueForm;

/** The demo's own reservations, which its operators book anew every two weeks. */
final class Planners {
    private static final long EVERY = 14 * Schedule.DAY;

    /** Longer than any job runs, so that none is in the way. */
    private static final long NOTICE = 4 * Schedule.DAY;

    // name, days after the notice, weekday (from 0 for Monday) to move on to, hour, hours, nodes, account, another
    // setting
    private static final String TABLE = """
            ml-deadline     0 -  0 312 r17n[01-08]             machine-learning -
            chem-campaign   0 -  0 216 r06n[01-08]             chemistry        FLEXIBLE_TIME
            vendor-test     0 -  0 120 r06n[35-36]             engineering      BY_NAME
            genome-assembly 3 -  8  72 r14n[17-20]             genomics         -
            scaling-run     2 3 18  14 r04n[01-36]             physics          EXCLUSIVE
            sky-survey      2 5  6  36 r05n[01-16]             astronomy        -
            maintenance     4 1  8   8 r01n[01-36],r02n[01-36] -                MAINTENANCE
            chem-course     0 0  9   4 r13n[04-06]             chemistry        weekdays
            nowcast         0 -  5   2 r13n01                  climate          daily
            """;

    private final int zoneSeconds;
    private final long from;

    private final BookingDesk desk;
    private final Agenda agenda;

    Planners(Era era, BookingDesk desk, Agenda agenda) {
        zoneSeconds = era.zoneSeconds();
        from = era.from();

        this.desk = desk;
        this.agenda = agenda;
    }

    void plan(long now) {
        agenda.add(now + EVERY, Agenda.Event.PLANNING, 0);
        long round = (now - from) / EVERY;
        for (String line : TABLE.split("\n")) {
            StringTokenizer cells = new StringTokenizer(line);
            String name = cells.nextToken();
            Map<ReservationSetting, String> values = new EnumMap<>(ReservationSetting.class);
            long start = start(
                    now, Integer.parseInt(cells.nextToken()), cells.nextToken(), Integer.parseInt(cells.nextToken()));
            values.put(ReservationSetting.START, Instant.ofEpochSecond(start).toString());
            values.put(ReservationSetting.DURATION, Long.toString(3600L * Integer.parseInt(cells.nextToken())));
            values.put(ReservationSetting.HOSTS, cells.nextToken());
            String account = cells.nextToken();
            if (!account.equals("-")) {
                values.put(ReservationSetting.ACCOUNTS, account);
            }
            String other = cells.nextToken();
            boolean repeats = Character.isLowerCase(other.charAt(0));
            if (repeats) {
                values.put(ReservationSetting.REPEAT, other);
            } else if (!other.equals("-")) {
                values.put(ReservationSetting.valueOf(other), ValueForm.YES);
            }
            if (round == 0 || !repeats) {
                values.put(ReservationSetting.NAME, round == 0 ? name : name + "-" + (round + 1));
                desk.offer(new Settings<>(values));
            }
        }
    }

    private long start(long now, int days, String weekday, int hour) {
        long day = Math.ceilDiv(now + zoneSeconds + NOTICE, Schedule.DAY) * Schedule.DAY + days * Schedule.DAY;
        if (!weekday.equals("-")) {
            day += Math.floorMod(Integer.parseInt(weekday) - Schedule.weekday(day), 7) * Schedule.DAY;
        }
        return day + 3600L * hour - zoneSeconds;
    }
}
