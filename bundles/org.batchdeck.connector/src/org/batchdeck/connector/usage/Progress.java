package org.batchdeck.connector.usage;

import java.time.Duration;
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
    private static final Duration SLOWEST_RENEWAL = Duration.ofSeconds(150);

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

    /**
     * Those that the source has renewed since it was last asked. Each stands for the time since the one before, unless
     * that was so long ago that samples were missed.
     *
     * @param wanted the jobs' intervals
     */
    List<JobSample> renewed(List<JobSample> samples, Map<String, Duration> wanted) {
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
                Instant before = times.put(key, sample.time());
                Duration since = Duration.between(Objects.requireNonNullElse(before, sample.start()), sample.time());
                boolean joined = before != null
                        && !before.isBefore(sample.start())
                        && since.compareTo(wanted.getOrDefault(sample.job(), Intervals.USUAL)
                                        .plus(SLOWEST_RENEWAL))
                                <= 0;
                renewed.add(
                        joined
                                ? new JobSample(
                                        sample.job(),
                                        sample.start(),
                                        sample.node(),
                                        sample.time(),
                                        since.toMillis() / 1000.0,
                                        sample.origin(),
                                        sample.values())
                                : sample);
            }
        }
        return renewed;
    }
}
