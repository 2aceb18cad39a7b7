package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;

/** The document of the jobs that someone is looking at, each with the time until which that is assumed. */
record OpenJobs(Map<String, Instant> until) {
    private static final Duration LEASE = Duration.ofMinutes(3);
    private static final Duration RENEWED_AFTER = Duration.ofMinutes(1);

    OpenJobs {
        until = Map.copyOf(until);
    }

    static Document<OpenJobs> of(Documents documents, Cluster cluster) {
        return documents.open(cluster.name(), "open-jobs", OpenJobs.class, 1, new OpenJobs(Map.of()));
    }

    Set<String> at(Instant now) {
        return until.entrySet().stream()
                .filter(job -> job.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    boolean needsRenewal(String job, Instant now) {
        return !at(now.plus(LEASE).minus(RENEWED_AFTER)).contains(job);
    }

    OpenJobs with(String job, Instant now) {
        Map<String, Instant> kept = new HashMap<>(until);
        kept.keySet().retainAll(at(now));
        kept.put(job, now.plus(LEASE));
        return new OpenJobs(kept);
    }
}
