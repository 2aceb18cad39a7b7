package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Identity;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.QueueState;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.ReservationSetting;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A new job's settings as something to search for.
 *
 * @param reservation the one that it asks to run in
 * @param obstacle why no start can be given whatever is free, as a sentence
 */
record Wish(
        Need need,
        Instant from,
        @Nullable Reservation reservation,
        @Nullable String obstacle) {

    static Wish of(Settings<JobSetting> job, Snapshot snapshot, Map<String, Queue> queues, Instant now) {
        Reservation reservation = job.text(JobSetting.RESERVATION)
                .map(id -> Words.choose("reservation", id, snapshot.get(Part.RESERVATIONS), Reservation::id))
                .orElse(null);
        List<String> asked = job.has(JobSetting.QUEUE)
                ? job.list(JobSetting.QUEUE).stream()
                        .map(name -> Words.choose("queue", name, queues.values(), Queue::name)
                                .name())
                        .toList()
                : usual(queues, snapshot, reservation);
        Long seconds = job.number(JobSetting.DURATION)
                .or(() -> asked.stream()
                        .limit(1)
                        .flatMap(name -> Stream.ofNullable(
                                Objects.requireNonNull(queues.get(name)).defaultSeconds()))
                        .findFirst())
                .orElse(Backlog.longest(asked, queues));
        List<String> able = asked.stream()
                .filter(name -> takes(Objects.requireNonNull(queues.get(name)), seconds))
                .toList();
        List<String> hosts = HostList.expand(job.text(JobSetting.HOSTS).orElse(""));
        int cores = count(job, JobSetting.CORES);
        int nodes = job.has(JobSetting.NODES)
                ? count(job, JobSetting.NODES)
                : cores == 0 || cores >= hosts.size() ? hosts.size() : 0;
        Need need = Need.lasting(seconds)
                .nodes(nodes)
                .cores(Math.max(Math.max(1, nodes), cores))
                .onEachNode(
                        count(job, JobSetting.GPUS),
                        job.number(JobSetting.MEMORY).orElse(0L))
                .features(job.list(JobSetting.FEATURES))
                .hosts(hosts)
                .queues(able.isEmpty() ? asked : able);
        Instant from = Stream.of(
                        now, job.time(JobSetting.START).orElse(now), reservation == null ? now : reservation.start())
                .max(Comparator.naturalOrder())
                .orElseThrow();
        String obstacle = able.isEmpty() && !asked.isEmpty()
                ? "It would not start in " + Words.some(asked)
                        + ": the queue is not open, or its time limit is shorter."
                : waitsForOthers(job);
        return new Wish(need, from, reservation, obstacle);
    }

    /** Keeps a need to the reservation's nodes. */
    Need confine(Need any) {
        if (reservation == null || reservation.hosts() == null) {
            return any;
        }
        Set<String> named = Set.copyOf(any.hosts());
        List<String> held = HostList.expand(reservation.hosts()).stream()
                .filter(host -> named.isEmpty() || named.contains(host))
                .toList();
        // No node has an empty name, whereas an empty list would allow them all.
        return any.hosts(held.isEmpty() ? List.of("") : held);
    }

    /** A vacancy is of no use if the reservation ends before the job would. */
    Vacancy within(Vacancy vacancy) {
        Instant end = reservation == null ? null : reservation.end();
        return end != null
                        && vacancy instanceof Vacancy.Found found
                        && Diary.end(found.start().getEpochSecond(), need.seconds()) > end.getEpochSecond()
                ? new Vacancy.Unknown("The reservation ends before the job would.")
                : vacancy;
    }

    private static @Nullable String waitsForOthers(Settings<JobSetting> job) {
        if (job.is(JobSetting.HOLD)) {
            return "It would be held until someone releases it.";
        }
        return job.has(JobSetting.AFTER) || job.has(JobSetting.AFTER_SUCCESS)
                ? "It would wait for other jobs to end."
                : null;
    }

    /** Where a job that names no queue goes. */
    private static List<String> usual(Map<String, Queue> queues, Snapshot snapshot, @Nullable Reservation reservation) {
        Optional<String> reserved = Optional.ofNullable(reservation)
                .flatMap(it -> it.settings().text(ReservationSetting.QUEUE))
                .filter(queues::containsKey);
        List<String> preferred = queues.values().stream()
                .filter(Queue::preferred)
                .map(Queue::name)
                .toList();
        Optional<List<String>> allowed = snapshot.find(Part.IDENTITY).map(Identity::queues);
        return reserved.map(List::of)
                .orElse(
                        preferred.isEmpty()
                                ? queues.keySet().stream()
                                        .filter(name -> allowed.map(names -> names.contains(name))
                                                .orElse(true))
                                        .toList()
                                : preferred);
    }

    private static boolean takes(Queue queue, @Nullable Long seconds) {
        return queue.state() == QueueState.OPEN
                && (seconds == null || queue.limitSeconds() == null || seconds <= queue.limitSeconds());
    }

    private static int count(Settings<JobSetting> job, JobSetting setting) {
        return job.number(setting).orElse(0L).intValue();
    }
}
