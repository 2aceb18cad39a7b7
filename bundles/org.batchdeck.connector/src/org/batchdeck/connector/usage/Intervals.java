package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.model.Job;

/** The document of the jobs that are watched: those that have an interval of their own. An array's id stands for its tasks. */
public record Intervals(Map<String, Wish> jobs) {
    public static final Duration USUAL = Duration.ofSeconds(20);
    public static final Duration SHORTEST = Duration.ofSeconds(5);
    private static final Duration LONGEST = Duration.ofDays(1);
    /** A job that was just submitted may be missing from a list of the queue. */
    private static final Duration GRACE = Duration.ofMinutes(15);

    /** @param seconds 0 for a task that is to have the usual interval, whatever its array has */
    public record Wish(long seconds, Instant made) {}

    public Intervals {
        jobs = Map.copyOf(jobs);
    }

    public static Document<Intervals> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "job-intervals", Intervals.class, 1, new Intervals(Map.of()));
    }

    /** Why an interval cannot be had, as a sentence. */
    public static Optional<String> whyNot(long seconds) {
        return seconds >= SHORTEST.toSeconds() && seconds <= LONGEST.toSeconds()
                ? Optional.empty()
                : Optional.of("It must be from 5s to 1d.");
    }

    /** The seconds that were set for it; 0 if none were. */
    public long own(Job job) {
        if (jobs.isEmpty()) {
            return 0;
        }
        Wish wish = jobs.getOrDefault(job.id(), jobs.get(job.whole()));
        return wish == null ? 0 : wish.seconds();
    }

    public Duration wanted(Job job) {
        return own(job) == 0 ? USUAL : Duration.ofSeconds(own(job));
    }

    Intervals with(Map<String, Long> seconds, Instant now) {
        Map<String, Wish> more = new HashMap<>(jobs);
        seconds.forEach((id, wanted) -> more.put(id, new Wish(wanted, now)));
        return new Intervals(more);
    }

    /** Without the jobs that have left the queue, whose ids may be used again. */
    Intervals among(List<Job> queue, Instant now) {
        Set<String> present =
                queue.stream().flatMap(job -> Stream.of(job.id(), job.whole())).collect(Collectors.toSet());
        Map<String, Wish> kept = new HashMap<>(jobs);
        kept.entrySet()
                .removeIf(job -> !present.contains(job.getKey())
                        && job.getValue().made().plus(GRACE).isBefore(now));
        return new Intervals(kept);
    }
}
