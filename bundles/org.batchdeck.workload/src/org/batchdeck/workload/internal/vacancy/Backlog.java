package org.batchdeck.workload.internal.vacancy;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Eligibility;
import org.batchdeck.connector.model.HostList;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobDetails;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.Queue;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** The eligible jobs that wait ahead of a new one. */
final class Backlog {
    /** A second or two of booking. The jobs that are left by then count only by their amount of work. */
    static final long EFFORT = 3_000_000;

    private static final Comparator<Job> TURN = Comparator.comparing(
                    (Job job) -> job.standing().priority(), Comparator.nullsLast(Comparator.<Long>reverseOrder()))
            .thenComparing(job -> job.times().submit(), Comparator.nullsLast(Comparator.<Instant>naturalOrder()));

    private final Map<String, Queue> queues;
    private final List<Job> waiting;
    private final List<Job> running;

    /** @param competes tells the jobs that want the same nodes as the new one */
    Backlog(List<Job> jobs, Map<String, Queue> queues, Predicate<Job> competes) {
        this.queues = queues;
        waiting = jobs.stream()
                .filter(job -> job.standing().eligibility() == Eligibility.ELIGIBLE && competes.test(job))
                .sorted(TURN)
                .toList();
        running = jobs.stream()
                .filter(job -> job.state() == JobState.RUNNING && competes.test(job))
                .toList();
    }

    static List<String> queuesOf(Job job) {
        return Words.items(Objects.requireNonNullElse(job.credentials().queue(), ""));
    }

    /** The longest that one of these queues allows; null if one has no limit, or there are none. */
    static @Nullable Long longest(List<String> names, Map<String, Queue> queues) {
        List<Long> limits = names.stream()
                .flatMap(name -> Stream.ofNullable(queues.get(name)))
                .flatMap(queue -> Stream.ofNullable(queue.limitSeconds()))
                .toList();
        return limits.isEmpty() || limits.size() < names.size() ? null : Collections.max(limits);
    }

    int size() {
        return waiting.size();
    }

    /** Gives each job in turn the earliest room that is left, and says how many there was time for. */
    int book(Vacancies vacancies, UnaryOperator<Need> confined, Instant now, long effort) {
        // Room only shrinks, so a job cannot start before the last one of the same shape.
        Map<Need, Optional<Instant>> latest = new HashMap<>();
        int booked = 0;
        while (booked < waiting.size() && vacancies.effort() < effort) {
            Need need = confined.apply(needOf(waiting.get(booked++)));
            latest.put(
                    need,
                    latest.getOrDefault(need, Optional.of(now))
                            .flatMap(from -> vacancies
                                    .book(need, from)
                                    .or(() -> need.nodes() == 0
                                            ? Optional.empty()
                                            : vacancies.book(need.nodes(0), from))));
        }
        return booked;
    }

    /** The core-seconds that the running and the waiting jobs may still use; infinite if one has no limit. */
    double work() {
        return Stream.concat(running.stream(), waiting.stream())
                .mapToDouble(job -> {
                    Long limit = limitOf(job);
                    long run = job.state() == JobState.RUNNING
                            ? Objects.requireNonNullElse(job.times().runSeconds(), 0L)
                            : 0;
                    return limit == null ? Double.POSITIVE_INFINITY : (double) coresOf(job) * Math.max(0, limit - run);
                })
                .sum();
    }

    private Need needOf(Job job) {
        JobDetails.Asked asked = job.details().asked();
        int nodes = Objects.requireNonNullElse(job.resources().nodes(), 0);
        long memory = Objects.requireNonNullElse(job.resources().memoryBytes(), 0L);
        String features = Objects.requireNonNullElse(asked.features(), "");
        List<String> hosts = HostList.expand(Objects.requireNonNullElse(asked.requiredHosts(), ""));
        return Need.lasting(limitOf(job))
                .nodes(nodes)
                .tasks(coresOf(job), new Need.Task(1, memory / coresOf(job)))
                .onEachNode(
                        Math.ceilDiv(Objects.requireNonNullElse(job.resources().gpus(), 0), Math.max(1, nodes)), 0)
                .features(features.matches("[\\w.,&-]+") ? Words.items(features.replace('&', ',')) : List.of())
                .hosts(hosts.size() < nodes ? List.of() : hosts)
                .queues(queuesOf(job));
    }

    private @Nullable Long limitOf(Job job) {
        return job.times().limitSeconds() != null ? job.times().limitSeconds() : longest(queuesOf(job), queues);
    }

    private static int coresOf(Job job) {
        return Math.max(1, Objects.requireNonNullElse(job.resources().cores(), 1));
    }
}
