package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.model.JobSetting;
import org.batchdeck.connector.model.Node;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Reservation;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Durations;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Estimates when a new job would start, if it goes behind all that are eligible and delays none of them. */
public final class Estimator {
    public static final Set<Part<?>> PARTS =
            Set.of(Part.NODES, Part.JOBS, Part.QUEUES, Part.RESERVATIONS, Part.IDENTITY);

    private static final int SIZE_FACTOR = 4;

    private final Instant now;
    private final Wish wish;
    private final Vacancies unbooked;
    private final Vacancies booked;
    private final List<Node> nodes;
    private final int ahead;
    private final int placed;

    /** When the jobs ahead are through, if there were too many to place; null if that is unknown. */
    private final @Nullable Instant drained;

    /** @throws Fault when the cluster's state is unknown, or it has no such queue or reservation */
    public Estimator(Snapshot snapshot, Settings<JobSetting> job, ZonedDateTime now) {
        this(snapshot, job, now, Backlog.EFFORT);
    }

    Estimator(Snapshot snapshot, Settings<JobSetting> job, ZonedDateTime time, long effort) {
        now = time.toInstant().truncatedTo(ChronoUnit.SECONDS);
        Map<String, Queue> queues = new LinkedHashMap<>();
        snapshot.get(Part.QUEUES).forEach(queue -> queues.put(queue.name(), queue));
        wish = Wish.of(job, snapshot, queues, now);
        Reservation own = wish.reservation();
        unbooked = Vacancies.of(snapshot, time, other -> !other.equals(own));
        booked = Vacancies.of(snapshot, time, other -> !other.equals(own));
        List<String> wanted = wish.need().queues();
        nodes = snapshot.get(Part.NODES).stream()
                .filter(node -> wanted.isEmpty() || !Collections.disjoint(node.queues(), wanted))
                .toList();
        Set<String> rivals =
                nodes.stream().flatMap(node -> node.queues().stream()).collect(Collectors.toSet());
        Backlog backlog = new Backlog(snapshot.get(Part.JOBS), queues, other -> {
            List<String> its = Backlog.queuesOf(other);
            return Objects.equals(other.details().asked().reservation(), own == null ? null : own.id())
                    && (its.isEmpty() || !Collections.disjoint(its, rivals));
        });
        ahead = backlog.size();
        placed = backlog.book(booked, wish::confine, own == null ? now : own.start(), effort);
        double seconds = placed == ahead ? 0 : backlog.work() / Math.max(1, cores());
        drained = Double.isFinite(seconds) ? now.plusSeconds((long) seconds) : null;
    }

    /** The time that estimates start from: now, or the moment that a saved cluster shows. */
    public static ZonedDateTime present(Cluster cluster, Snapshot snapshot, ZoneId zone) {
        return snapshot.reading(Part.JOBS)
                .filter(jobs -> cluster.can(Capability.SAVED))
                .map(Reading::time)
                .orElseGet(Instant::now)
                .atZone(zone);
    }

    /** For the job as it is. */
    public Estimate estimate() {
        return estimate(wish.need());
    }

    /** For such a job with each of these numbers of cores, on any number of nodes; with none, from 1 up to all. */
    public List<Estimate> bySize(List<Integer> sizes) {
        long all = cores();
        List<Integer> usual = Stream.iterate(1L, size -> size == 1 || size <= all, size -> size * SIZE_FACTOR)
                .map(Long::intValue)
                .toList();
        return (sizes.isEmpty() ? usual : sizes)
                .stream()
                        .map(size -> estimate(wish.need().nodes(0).cores(size)))
                        .toList();
    }

    /** What the estimates rest on, as sentences. */
    public List<String> assumptions() {
        Long seconds = wish.need().seconds();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                "This assumes that it runs " + (seconds == null ? "without end" : "for " + Durations.exactly(seconds))
                        + " behind " + Words.count(ahead, "eligible job")
                        + ", that every job lasts to its limit, and that no others arrive. Usage limits, preemption, templates, swap, system and architecture are not weighed.");
        if (placed < ahead) {
            sentences.add("It is rough: " + Words.count(ahead - placed, "job")
                    + " ahead are counted only by their core-hours.");
        }
        return sentences;
    }

    private Estimate estimate(Need asked) {
        String obstacle = wish.obstacle();
        Need need = wish.confine(asked);
        Vacancy free = wish.within(unbooked.earliest(need, wish.from()));
        Vacancy start;
        if (obstacle != null) {
            start = new Vacancy.Unknown(obstacle);
        } else if (free instanceof Vacancy.Unknown) {
            start = free;
        } else if (drained == null) {
            start = new Vacancy.Unknown("Many jobs wait ahead of it, and some have no time limit.");
        } else {
            start = wish.within(booked.earliest(need, drained.isAfter(wish.from()) ? drained : wish.from()));
        }
        return new Estimate(
                need,
                free,
                start,
                now,
                (placed < ahead ? "Roughly, behind " : "Behind ") + Words.count(ahead, "eligible job")
                        + ", if every job lasts to its limit.");
    }

    private long cores() {
        return nodes.stream()
                .mapToLong(node -> Objects.requireNonNullElse(node.coresInService(), 0))
                .sum();
    }
}
