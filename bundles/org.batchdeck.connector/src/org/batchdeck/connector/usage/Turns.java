package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Job;

/**
 * Whose turn it is to be sampled.
 *
 * @param asked when each job last had its turn
 */
record Turns(Intervals intervals, Set<String> open, Map<String, Instant> asked) {
    /** One place in so many is kept for the other jobs, so that theirs is a longer wait, not an endless one. */
    private static final int OTHERS = 5;

    boolean comesFirst(Job job) {
        return open.contains(job.id()) || intervals.own(job) > 0;
    }

    /** Gives so many of those that are due their turn: open jobs, then watched ones, then those that have waited longest. */
    List<Job> take(List<Job> running, int most, Instant now) {
        Map<Boolean, List<Job>> due = running.stream()
                .filter(job -> isDue(job, now))
                .sorted(Comparator.comparing((Job job) -> !open.contains(job.id()))
                        .thenComparing(job -> asked.getOrDefault(job.id(), Instant.EPOCH)))
                .collect(Collectors.partitioningBy(this::comesFirst));
        List<Job> others = due.getOrDefault(false, List.of());
        List<Job> taken = Stream.concat(
                        due.getOrDefault(true, List.of()).stream().limit(most - Math.min(others.size(), most / OTHERS)),
                        others.stream())
                .limit(most)
                .toList();
        taken.forEach(job -> asked.put(job.id(), now));
        return taken;
    }

    /** Intervals are counted from the epoch, so that jobs share their calls. */
    private boolean isDue(Job job, Instant now) {
        Instant last = asked.get(job.id());
        long every = intervals.wanted(job).toMillis();
        return last == null
                || now.isBefore(last)
                || (now.toEpochMilli() / every > last.toEpochMilli() / every
                        && Duration.between(last, now).toMillis() >= every / 2);
    }
}
