package org.batchdeck.connector.usage;

import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one attempt of a job used at one moment. A rate is the mean over the seconds up to that moment.
 *
 * @param start of the attempt, as the scheduler gives it
 * @param node {@link #WHOLE} for all of its nodes together
 * @param seconds how long a stretch, ending at its time, it stands for
 * @param values what is unknown is left out
 */
public record JobSample(
        String job,
        Instant start,
        String node,
        Instant time,
        double seconds,
        Origin origin,
        Map<JobGauge, Double> values) {
    public static final String WHOLE = "";

    /**
     * Where values come from.
     *
     * @param source such as {@code sstat}, or the name of a {@link Source}
     * @param label what a reader must know of them, such as {@link #NODES}; empty when they are just what the gauge says
     */
    public record Origin(String source, String label) {
        /** For a figure of the whole node, which other jobs on it add to. */
        public static final String NODES = "the node's";

        /** For memory that is address space, of which far less may be resident. */
        public static final String VIRTUAL = "virtual";
    }

    /** These samples, and one of the whole job for each moment, where an origin gives only its nodes. */
    public static List<JobSample> withWholes(List<JobSample> samples) {
        Set<List<Object>> summed = samples.stream()
                .filter(one -> one.node.equals(WHOLE))
                .map(one -> List.<Object>of(one.job, one.origin))
                .collect(Collectors.toSet());
        Map<List<Object>, List<JobSample>> moments = new LinkedHashMap<>();
        samples.stream()
                .filter(one -> !summed.contains(List.<Object>of(one.job, one.origin)))
                .forEach(one -> moments.computeIfAbsent(
                                List.of(one.job, one.start, one.time, one.origin), key -> new ArrayList<>())
                        .add(one));
        return Stream.concat(samples.stream(), moments.values().stream().map(JobSample::whole))
                .toList();
    }

    /** The whole job's, at the time of the first of these. A sum that lacks a node is unknown, but a node may have no GPU. */
    public static JobSample whole(List<JobSample> nodes) {
        Map<JobGauge, Double> values = new EnumMap<>(JobGauge.class);
        for (JobGauge gauge : JobGauge.values()) {
            DoubleSummaryStatistics known = nodes.stream()
                    .flatMap(one -> Stream.ofNullable(one.values.get(gauge)))
                    .mapToDouble(value -> value)
                    .summaryStatistics();
            boolean ofGpus = gauge == JobGauge.GPU_USE || gauge == JobGauge.GPU_MEMORY;
            if (known.getCount() >= (ofGpus ? 1 : nodes.size())) {
                values.put(gauge, gauge == JobGauge.GPU_USE ? known.getAverage() : known.getSum());
            }
        }
        JobSample first = nodes.getFirst();
        return new JobSample(first.job, first.start, WHOLE, first.time, first.seconds, first.origin, values);
    }
}
