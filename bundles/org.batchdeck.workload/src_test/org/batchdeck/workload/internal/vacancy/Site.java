package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.model.Standing;
import org.batchdeck.connector.setting.Settings;

/** A made-up cluster to search in. */
final class Site {
    static final ZonedDateTime NOW = ZonedDateTime.parse("2027-03-05T12:00Z");
    static final long HOUR = 3600;

    final List<Node> nodes = new ArrayList<>();
    final List<Job> jobs = new ArrayList<>();
    final List<Reservation> reservations = new ArrayList<>();
    final List<Queue> queues =
            new ArrayList<>(List.of(new Queue("main", QueueState.OPEN, "up", true, 24 * HOUR, Map.of())));

    static Instant at(long hours) {
        return NOW.toInstant().plusSeconds(hours * HOUR);
    }

    /** Of eight cores and 8,000 bytes. */
    Site node(String name, NodeState state, int allocated, int gpus, String... features) {
        nodes.add(new Node(
                name,
                state,
                "",
                null,
                List.of("main"),
                List.of(features),
                new Resources(8, 1, gpus, 8000L),
                new Resources(allocated, 1, null, null),
                Node.Readings.UNKNOWN,
                Map.of()));
        return this;
    }

    Site node(String name, int allocated) {
        return node(name, NodeState.MIXED, allocated, 0);
    }

    /** It started an hour ago. */
    Site running(String hosts, int cores, Long hoursLeft) {
        return job(
                JobState.RUNNING,
                hosts,
                cores,
                new JobTimes(at(-2), at(-2), at(-1), null, HOUR, hoursLeft == null ? null : (hoursLeft + 1) * HOUR),
                null,
                0);
    }

    Site waiting(Eligibility eligibility, int cores, Long hours, long priority) {
        return job(
                JobState.PENDING,
                null,
                cores,
                new JobTimes(at(-2), at(-2), null, null, null, hours == null ? null : hours * HOUR),
                eligibility,
                priority);
    }

    Site reserved(String hosts, Integer cores, long from, long until, String repeat) {
        reservations.add(new Reservation(
                "r" + reservations.size(),
                "r",
                ReservationState.PLANNED,
                at(from),
                at(until),
                hosts,
                new Resources(cores, null, null, null),
                new Settings<>(Map.of(ReservationSetting.REPEAT, repeat)),
                null,
                Map.of()));
        return this;
    }

    Snapshot snapshot() {
        return Snapshot.EMPTY
                .with(Part.NODES, Reading.of(nodes, at(0)))
                .with(Part.JOBS, Reading.of(jobs, at(0)))
                .with(Part.QUEUES, Reading.of(queues, at(0)))
                .with(Part.RESERVATIONS, Reading.of(reservations, at(0)));
    }

    Vacancy earliest(Need need) {
        return Vacancies.of(snapshot(), NOW).earliest(need, at(0));
    }

    private Site job(JobState state, String hosts, int cores, JobTimes times, Eligibility eligibility, long priority) {
        jobs.add(new Job(
                "" + jobs.size(),
                "j",
                state,
                "",
                new Credentials("u", null, null, "main", null),
                new Resources(cores, null, null, null),
                times,
                new Standing(eligibility, null, priority, 0, null),
                hosts,
                Map.of()));
        return this;
    }
}
