package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Job;
import org.jspecify.annotations.Nullable;

/**
 * Turns a {@link Meter}'s readings into samples, by what it remembers of the ones before. For one thread at a time.
 *
 * @param byJob it changes with each reading
 */
public record Trails(Map<String, Trail> byJob) {
    /** Of steps that are gone, so many are remembered, in case they were only missing. */
    private static final int GONE_KEPT = 16;
    /** CPU time may be rounded to whole seconds. */
    private static final double ROUNDING = 1;

    /** One attempt's steps, the latest look that had them, and the time of its latest sample. */
    record Trail(Instant start, Look seen, Instant sampled, Map<String, StepTrail> steps) {}

    public Trails {
        byJob = new HashMap<>(byJob);
    }

    public Trails() {
        this(Map.of());
    }

    /**
     * Makes one call. A job whose figures have not been renewed gets no sample.
     *
     * @param jobs each has a start
     */
    public List<JobSample> read(Meter meter, List<Job> jobs, InstantSource clock) {
        double refresh = meter.refresh().toMillis() / 1000.0;
        long began = clock.millis();
        Map<String, List<Meter.Step>> answer = meter.read(jobs);
        Look look = new Look(began, clock.millis());
        List<JobSample> samples = new ArrayList<>();
        for (Job job : jobs) {
            List<Meter.Step> steps = answer.getOrDefault(job.id(), List.of());
            if (steps.isEmpty()) {
                continue;
            }
            Instant start = Objects.requireNonNull(job.times().start());
            Trail before = Optional.ofNullable(byJob.get(job.id()))
                    .filter(trail ->
                            trail.start().equals(start) && trail.seen().time().isBefore(look.time()))
                    .orElse(null);
            Map<String, StepTrail> now = new HashMap<>();
            steps.forEach(step -> now.put(step.id(), next(before, step, job, look, refresh)));
            boolean renewed =
                    now.values().stream().anyMatch(step -> step.sampled().equals(look));
            if (renewed) {
                double seconds = before == null
                        ? 0
                        : Duration.between(before.sampled(), look.time()).toMillis() / 1000.0;
                Map<String, List<StepTrail>> nodes = byNode(job, steps, now);
                nodes.forEach((node, own) -> values(own, node, job, meter)
                        .forEach((label, values) -> samples.add(new JobSample(
                                job.id(),
                                start,
                                node,
                                look.time(),
                                seconds,
                                new JobSample.Origin(meter.name(), label),
                                values))));
            }
            if (before != null) {
                before.steps().entrySet().stream()
                        .filter(step -> !now.containsKey(step.getKey()))
                        .sorted(Comparator.comparingLong(
                                step -> -step.getValue().seen().ended()))
                        .limit(GONE_KEPT)
                        .toList()
                        .forEach(step -> now.put(step.getKey(), step.getValue()));
            }
            byJob.put(
                    job.id(), new Trail(start, look, renewed || before == null ? look.time() : before.sampled(), now));
        }
        return samples;
    }

    /** The sums over the steps of each job that was seen since a moment. One that lacks a step's value is left out. */
    Map<String, Map<JobGauge, Double>> latest(Instant since) {
        Map<String, Map<JobGauge, Double>> all = new HashMap<>();
        byJob.forEach((job, trail) -> {
            List<StepTrail> steps = trail.steps().values().stream()
                    .filter(step -> step.seen().equals(trail.seen()))
                    .toList();
            for (JobGauge gauge : List.of(JobGauge.CPU, JobGauge.MEMORY)) {
                List<Double> values = steps.stream()
                        .flatMap(step -> Stream.ofNullable(step.value(gauge)))
                        .toList();
                if (trail.seen().time().isAfter(since) && !values.isEmpty() && values.size() == steps.size()) {
                    all.computeIfAbsent(job, key -> new EnumMap<>(JobGauge.class))
                            .put(
                                    gauge,
                                    values.stream().mapToDouble(value -> value).sum());
                }
            }
        });
        return all;
    }

    /** A step that the look before did not see has begun since, unless it has used more than the job could have. */
    private static StepTrail next(@Nullable Trail before, Meter.Step step, Job job, Look look, double refresh) {
        if (before == null) {
            return StepTrail.first(step, look);
        }
        StepTrail known = before.steps().get(step.id());
        if (known != null) {
            return known.next(step, look, refresh);
        }
        double most = Objects.requireNonNullElse(job.resources().cores(), 1) * (look.since(before.seen()) + refresh)
                + ROUNDING;
        return step.values().getOrDefault(JobGauge.CPU, 0.0) > most
                ? StepTrail.first(step, look)
                : StepTrail.unborn(step, before.seen()).next(step, look, refresh);
    }

    /** A node's use can be told only while no step spans several. */
    private static Map<String, List<StepTrail>> byNode(Job job, List<Meter.Step> steps, Map<String, StepTrail> trails) {
        Map<String, List<StepTrail>> nodes = new TreeMap<>(Map.of(JobSample.WHOLE, List.copyOf(trails.values())));
        if (nodes(job) > 1 && steps.stream().allMatch(step -> step.node() != null)) {
            steps.forEach(step -> nodes.computeIfAbsent(Objects.requireNonNull(step.node()), key -> new ArrayList<>())
                    .add(Objects.requireNonNull(trails.get(step.id()))));
        }
        return nodes;
    }

    /** By label. A sum that lacks a step is unknown. */
    private static Map<String, Map<JobGauge, Double>> values(List<StepTrail> steps, String node, Job job, Meter meter) {
        Map<String, Map<JobGauge, Double>> values = new TreeMap<>();
        for (JobGauge gauge : JobGauge.values()) {
            List<StepTrail> having =
                    steps.stream().filter(step -> step.raw().containsKey(gauge)).toList();
            if (!having.isEmpty() && having.stream().allMatch(step -> step.value(gauge) != null)) {
                double sum = having.stream()
                        .mapToDouble(step -> Objects.requireNonNull(step.value(gauge)))
                        .sum();
                values.computeIfAbsent(meter.label(gauge), key -> new EnumMap<>(JobGauge.class))
                        .put(
                                gauge,
                                gauge == JobGauge.GPU_USE
                                        ? Math.min(1, sum * (node.equals(JobSample.WHOLE) ? 1 : nodes(job)))
                                        : sum);
            }
        }
        return values;
    }

    private static int nodes(Job job) {
        return Objects.requireNonNullElse(job.resources().nodes(), 1);
    }
}
