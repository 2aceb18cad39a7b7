package org.batchdeck.connector.model;

import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * A job that the scheduler holds now. Each array task is one, and so is each component of a heterogeneous job.
 *
 * @param nativeState the state as the scheduler printed it
 * @param resources allocated once it runs, requested before
 * @param hosts a {@link HostList}
 * @param extra what only this scheduler has, by its own names
 */
public record Job(
        String id,
        String name,
        JobState state,
        String nativeState,
        Credentials credentials,
        Resources resources,
        JobTimes times,
        Standing standing,
        @Nullable String hosts,
        JobDetails details,
        Map<String, String> extra) {

    /** The key in {@code extra} of the comment that users can set. */
    public static final String COMMENT = "Comment";

    /** What joins an array's id to a task's number, or a heterogeneous job's to a component's. */
    private static final String JOINERS = "_.+[";

    /** A job of which no details are known. */
    public Job(
            String id,
            String name,
            JobState state,
            String nativeState,
            Credentials credentials,
            Resources resources,
            JobTimes times,
            Standing standing,
            @Nullable String hosts,
            Map<String, String> extra) {
        this(id, name, state, nativeState, credentials, resources, times, standing, hosts, JobDetails.UNKNOWN, extra);
    }

    /** The id of the array or heterogeneous job that it is part of; else its own. */
    public String whole() {
        for (int at = 0; at < id.length(); at++) {
            if (!Character.isDigit(id.charAt(at))) {
                return at > 0 && JOINERS.indexOf(id.charAt(at)) >= 0 ? id.substring(0, at) : id;
            }
        }
        return id;
    }

    /** Those of the jobs that hold any of these nodes. */
    public static List<Job> startedOn(Collection<String> nodes, List<Job> jobs) {
        Set<String> wanted = new HashSet<>(nodes);
        return jobs.stream()
                .filter(job -> job.state() != JobState.PENDING
                        && !job.state().ended()
                        && job.hosts() != null
                        && HostList.expand(job.hosts()).stream().anyMatch(wanted::contains))
                .toList();
    }

    /** The queue that it runs in, or those that it waits in. */
    public List<String> queues() {
        String names = credentials.queue();
        if (names != null && names.contains("@")) {
            // A job may ask for a queue on certain hosts only.
            return Words.items(names).stream()
                    .map(name -> name.split("@", 2)[0])
                    .distinct()
                    .toList();
        }
        return names == null ? List.of() : names.contains(",") ? Words.items(names) : List.of(names);
    }

    /** When its time limit runs out; empty if it has none, or has not started. */
    public Optional<Instant> latestEnd() {
        Instant started = times.start();
        Long limit = times.limitSeconds();
        return started == null || limit == null
                ? Optional.empty()
                : Optional.of(started.plusSeconds(
                        limit + Objects.requireNonNullElse(details.use().suspendedSeconds(), 0L)));
    }
}
