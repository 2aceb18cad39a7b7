package org.batchdeck.connector.slurm.internal.live;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.transport.ClusterFiles;

/** When a reservation starts and ends, as scontrol's arguments. */
record ReservationTimes(Commands commands, Instant now, List<String> arguments, Set<String> warnings) {
    /** Slurm takes a start up to ten minutes back. */
    private static final Duration GRACE = Duration.ofMinutes(8);

    void create(Settings<ReservationSetting> wanted) {
        Instant start = wanted.time(ReservationSetting.START).orElseThrow();
        Optional<String> repeat = wanted.text(ReservationSetting.REPEAT);
        if (repeat.isPresent() && wanted.is(ReservationSetting.ENDLESS)) {
            throw ReservationSetting.REPEAT.refusal("A reservation without end cannot come back.");
        }
        if (repeat.isPresent() && start.isBefore(now.minus(GRACE))) {
            // Starting it now would move every later occurrence too.
            start = next(start, repeat.get());
            warnings.add(
                    "Slurm cannot start a repeating reservation in the past, so it begins with its next occurrence.");
        }
        arguments.add("StartTime=" + (start.isAfter(now) || repeat.isPresent() ? Facts.spelled(start) : "now"));
        end(start, wanted.number(ReservationSetting.DURATION));
    }

    void modify(Settings<ReservationSetting> wanted, Reservation present) {
        Set<ReservationSetting> given = wanted.values().keySet();
        Instant start = wanted.time(ReservationSetting.START).orElse(present.start());
        if (given.contains(ReservationSetting.START)) {
            if (present.state() != ReservationState.PLANNED) {
                throw ReservationSetting.START.refusal("Slurm cannot move the start of a reservation that has begun.");
            }
            if (!wanted.has(ReservationSetting.START) || start.isBefore(now.minusSeconds(50))) {
                throw ReservationSetting.START.refusal("Slurm needs a start that has not passed.");
            }
            arguments.add("StartTime=" + Facts.spelled(start));
        }
        boolean timed = wanted.has(ReservationSetting.DURATION);
        if (given.contains(ReservationSetting.ENDLESS) && wanted.is(ReservationSetting.ENDLESS) == timed) {
            throw ReservationSetting.ENDLESS.refusal("A reservation needs either a duration or to be without end.");
        }
        if (given.contains(ReservationSetting.DURATION) || given.contains(ReservationSetting.ENDLESS)) {
            end(start, wanted.number(ReservationSetting.DURATION));
            if (timed
                    && present.state() != ReservationState.PLANNED
                    && wanted.number(ReservationSetting.DURATION).orElseThrow()
                            < present.settings()
                                    .number(ReservationSetting.DURATION)
                                    .orElse(Long.MAX_VALUE)) {
                warnings.add("Slurm ends the jobs that are still running in a reservation when it ends.");
            }
        } else if (given.contains(ReservationSetting.START)) {
            end(start, present.settings().number(ReservationSetting.DURATION));
        }
    }

    private void end(Instant start, Optional<Long> seconds) {
        if (seconds.isEmpty()) {
            arguments.add("Duration=UNLIMITED");
            warnings.add("Slurm ends a reservation \"without end\" after 365 days.");
            return;
        }
        // To the second, a year would read back as endless.
        Instant end = start.plusSeconds(seconds.get() - (seconds.get() == Reservations.ENDLESS.toSeconds() ? 1 : 0));
        if (!end.isAfter(now)) {
            throw ReservationSetting.DURATION.refusal("The reservation would be over already.");
        }
        arguments.add("EndTime=" + Facts.spelled(end));
    }

    /** Slurm repeats by the cluster's wall clock. */
    private Instant next(Instant start, String repeat) {
        ZoneOffset offset = offsetAt(now);
        LocalDateTime next = LocalDateTime.ofInstant(start, offsetAt(start));
        while (!next.toInstant(offset).isAfter(now)
                || repeat.equals(next.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0 ? "weekdays" : "weekends")) {
            next = next.plusDays(repeat.equals("weekly") ? 7 : 1);
        }
        return next.toInstant(offsetAt(next.toInstant(offset)));
    }

    private ZoneOffset offsetAt(Instant time) {
        String said = commands.transport()
                .text(ClusterFiles.script("unset TZ; date -d \"@$1\" +%z", Long.toString(time.getEpochSecond())))
                .strip();
        if (!said.matches("[+-]\\d{4}")) {
            throw ReservationSetting.START.refusal(
                    "It has passed, and the cluster's time zone is unknown; give the next start.");
        }
        return ZoneOffset.of(said);
    }
}
