package org.batchdeck.connector.usage;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Job;

/**
 * What one round of sampling leaves for the next. Its maps change.
 *
 * @param metered when the scheduler was last asked about each job
 * @param sourced when the sources were
 * @param latest by job, the time of the latest sample of each node and origin that a source has given
 */
record Progress(
        Trails trails,
        Map<String, Instant> metered,
        Map<String, Instant> sourced,
        Map<String, Map<String, Instant>> latest) {
    Progress {
        Objects.requireNonNull(trails);
        metered = new HashMap<>(metered);
        sourced = new HashMap<>(sourced);
        latest = new HashMap<>(latest);
    }

    static Progress none() {
        return new Progress(new Trails(), Map.of(), Map.of(), Map.of());
    }

    void keepOnly(List<Job> jobs) {
        Set<String> ids = jobs.stream().map(Job::id).collect(Collectors.toSet());
        Stream.of(trails.byJob(), metered, sourced, latest)
                .forEach(map -> map.keySet().retainAll(ids));
    }

    /** Those that the source has renewed since it was last asked. */
    List<JobSample> renewed(List<JobSample> samples) {
        List<JobSample> renewed = new ArrayList<>();
        for (JobSample sample :
                samples.stream().sorted(Comparator.comparing(JobSample::time)).toList()) {
            Map<String, Instant> times = latest.computeIfAbsent(sample.job(), key -> new HashMap<>());
            String key = String.join(
                    " ",
                    sample.node(),
                    sample.origin().source(),
                    sample.origin().label());
            if (sample.time().isAfter(times.getOrDefault(key, Instant.MIN))) {
                times.put(key, sample.time());
                renewed.add(sample);
            }
        }
        return renewed;
    }
}
