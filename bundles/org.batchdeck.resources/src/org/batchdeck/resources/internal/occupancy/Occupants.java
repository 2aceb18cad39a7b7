package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.recording.Recordings;
import org.jspecify.annotations.Nullable;

/** Puts the store's, the recordings' and the scheduler's accounts together, so that nothing is there twice. */
final class Occupants {
    private Occupants() {}

    /** The history stands for what has ended, and the queue for the rest. */
    static List<Occupant> jobs(List<Attempt> attempts, List<Job> queue, Instant now) {
        Set<String> started = queue.stream()
                .filter(job -> job.state() != JobState.PENDING)
                .map(Job::id)
                .collect(Collectors.toSet());
        Map<String, Long> accountedUntil = new HashMap<>();
        List<Occupant> all = new ArrayList<>();
        for (Attempt attempt : attempts) {
            Instant start = attempt.times().start();
            Instant end = attempt.times().end();
            if (start == null || end == null || !start.isBefore(now)) {
                continue;
            }
            boolean over = attempt.state().ended() && !end.isAfter(now);
            if (over || !started.contains(attempt.id())) {
                all.add(Occupant.of(attempt, start, end.isAfter(now) ? now : end));
                if (started.contains(attempt.id())) {
                    accountedUntil.merge(attempt.id(), end.getEpochSecond(), Math::max);
                }
            }
        }
        for (Job job : queue) {
            Stretch time = Stretch.of(job, now);
            if (time != null) {
                long accounted = accountedUntil.getOrDefault(job.id(), Long.MIN_VALUE);
                Occupant one = Occupant.of(job, time, Math.max(time.from().getEpochSecond(), accounted));
                if (one.to() > accounted) {
                    all.add(one);
                }
            }
        }
        return all;
    }

    /**
     * A reservation that was resized or moved counts in each shape for the time that it had it.
     *
     * @param changes as recorded, latest first
     * @param coming the present and coming occurrences
     */
    static List<Occupant> reservations(List<Recordings.Change> changes, List<Occupant> coming) {
        Map<String, Long> accountedUntil = new HashMap<>();
        List<Occupant> all = new ArrayList<>();
        for (Recordings.Change change : changes.reversed()) {
            Reservation before = read(change.before());
            if (before == null || isSame(before, read(change.after()))) {
                continue;
            }
            long from =
                    Math.max(before.start().getEpochSecond(), accountedUntil.getOrDefault(before.id(), Long.MIN_VALUE));
            long to = Math.min(
                    change.time().getEpochSecond(),
                    before.end() == null ? Occupant.OPEN : before.end().getEpochSecond());
            if (from < to) {
                all.add(Occupant.of(before, ReservationState.ENDED, from, to));
                accountedUntil.put(before.id(), to);
            }
        }
        for (Occupant one : coming) {
            long from = Math.max(one.from(), accountedUntil.getOrDefault(one.id(), Long.MIN_VALUE));
            if (from < one.to()) {
                all.add(Occupant.of((Reservation) one.source(), one.state(), from, one.to()));
            }
        }
        return all;
    }

    private static boolean isSame(Reservation before, @Nullable Reservation after) {
        return after != null
                && before.start().equals(after.start())
                && Objects.equals(before.hosts(), after.hosts())
                && before.resources().equals(after.resources());
    }

    private static @Nullable Reservation read(@Nullable String text) {
        return text == null ? null : JsonFile.fromText(text, Reservation.class);
    }
}
