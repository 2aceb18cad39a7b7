package org.batchdeck.resources.internal.occupancy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Stretch;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.model.Tone;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * An attempt of a job, or an occurrence of a reservation, with the nodes that it holds.
 *
 * @param from epoch seconds, as is {@code to}, which is {@link #OPEN} when no end is set
 * @param hosts none when the scheduler has not said
 * @param activity the share of its time so far in which it was not suspended
 * @param source the {@link Job}, {@link Attempt} or {@link Reservation}
 */
public record Occupant(
        Kind kind,
        String id,
        String name,
        Status state,
        Credentials credentials,
        long from,
        long to,
        List<String> hosts,
        @Nullable Integer cores,
        double activity,
        Record source) {
    public static final long OPEN = Long.MAX_VALUE;

    /** What the tones stand for. */
    public static final List<Map.Entry<String, Tone>> KEY = List.of(
            Map.entry("Job", Tone.ACTIVE),
            Map.entry("Failed", Tone.BAD),
            Map.entry("Suspended", Tone.NEUTRAL),
            Map.entry("Planned", Tone.WAITING),
            Map.entry("Reservation", Tone.GOOD),
            Map.entry("Maintenance", Tone.WARNING));

    public enum Kind {
        JOB,
        PLANNED_JOB,
        RESERVATION,
        MAINTENANCE
    }

    static Occupant of(Attempt attempt, Instant start, Instant end) {
        return new Occupant(
                Kind.JOB,
                attempt.id(),
                Objects.toString(attempt.name(), ""),
                attempt.state(),
                attempt.credentials(),
                start.getEpochSecond(),
                end.getEpochSecond(),
                expand(attempt.hosts()),
                attempt.allocated().cores(),
                activity(attempt.times(), end),
                attempt);
    }

    /** A job that is past its limit is there all the same. */
    static Occupant of(Job job, Stretch time, long from) {
        boolean planned = job.state() == JobState.PENDING;
        long now = time.now().getEpochSecond();
        Instant end = job.times().end() != null ? job.times().end() : time.to();
        long to = end == null
                ? OPEN
                : job.times().end() != null ? end.getEpochSecond() : Math.max(now, end.getEpochSecond());
        return new Occupant(
                planned ? Kind.PLANNED_JOB : Kind.JOB,
                job.id(),
                job.name(),
                job.state(),
                job.credentials(),
                from,
                to,
                expand(planned ? job.standing().expectedHosts() : job.hosts()),
                job.resources().cores(),
                planned ? 1 : activity(job.times(), Instant.ofEpochSecond(Math.min(now, to))),
                job);
    }

    static Occupant of(Reservation it, Status state, long from, long to) {
        Settings<ReservationSetting> settings = it.settings();
        Credentials holders = new Credentials(
                settings.text(ReservationSetting.USERS).orElse(null),
                settings.text(ReservationSetting.GROUPS).orElse(null),
                settings.text(ReservationSetting.ACCOUNTS).orElse(null),
                settings.text(ReservationSetting.QUEUE).orElse(null),
                null);
        return new Occupant(
                settings.is(ReservationSetting.MAINTENANCE) ? Kind.MAINTENANCE : Kind.RESERVATION,
                it.id(),
                it.name(),
                state,
                holders,
                from,
                to,
                expand(it.hosts()),
                it.resources().cores(),
                1,
                it);
    }

    public boolean isJob() {
        return kind == Kind.JOB || kind == Kind.PLANNED_JOB;
    }

    public String label() {
        return isJob() ? id + " " + Objects.toString(credentials.user(), name) : name.isEmpty() ? id : name;
    }

    public Tone tone() {
        return switch (kind) {
            case JOB -> state == JobState.SUSPENDED ? Tone.NEUTRAL : state.tone() == Tone.BAD ? Tone.BAD : Tone.ACTIVE;
            case PLANNED_JOB -> Tone.WAITING;
            case RESERVATION -> Tone.GOOD;
            case MAINTENANCE -> Tone.WARNING;
        };
    }

    /** Whether a job runs in this reservation, given that they share a node. The history does not say, so who may use it decides. */
    boolean isInside(Occupant reservation) {
        if (source instanceof Job job && !job.details().equals(JobDetails.UNKNOWN)) {
            return reservation.id.equals(job.details().asked().reservation());
        }
        Credentials holders = reservation.credentials;
        return from >= reservation.from
                && (among(credentials.user(), holders.user())
                        || among(credentials.group(), holders.group())
                        || among(credentials.account(), holders.account()));
    }

    private static boolean among(@Nullable String name, @Nullable String names) {
        return name != null && names != null && Words.items(names).contains(name);
    }

    private static double activity(JobTimes times, Instant until) {
        long whole = times.start() == null
                ? 0
                : until.getEpochSecond() - times.start().getEpochSecond();
        return times.runSeconds() == null || whole <= 0 ? 1 : Math.min(1, (double) times.runSeconds() / whole);
    }

    private static List<String> expand(@Nullable String hosts) {
        try {
            return hosts == null ? List.of() : HostList.expand(hosts);
        } catch (Fault malformed) {
            return List.of();
        }
    }
}
