package org.batchdeck.connector.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.batchdeck.connector.text.NaturalOrder;

/** Makes the lines of a {@link JobSeries}. */
public final class Lines {
    /** Points that are no further apart than this have no gap between them. */
    private static final long JOINED_MILLIS = 2000;

    private record Key(String node, JobSample.Origin origin) {}

    private Lines() {}

    /** Where several origins have a gauge, the job's own figure goes before a labelled one, and then the fuller one. */
    static List<JobSeries.Line> of(List<JobSample> samples, Attempts attempts) {
        Map<Key, Map<JobGauge, List<JobSeries.Point>>> all = new HashMap<>();
        for (JobSample sample :
                samples.stream().sorted(Comparator.comparing(JobSample::time)).toList()) {
            int attempt = attempts.at(sample.time());
            if (attempt < 0) {
                continue;
            }
            Instant from = sample.time().minusMillis(Math.round(sample.seconds() * 1000));
            Map<JobGauge, List<JobSeries.Point>> gauges =
                    all.computeIfAbsent(new Key(sample.node(), sample.origin()), key -> new EnumMap<>(JobGauge.class));
            sample.values().forEach((gauge, value) -> {
                List<JobSeries.Point> points = gauges.computeIfAbsent(gauge, key -> new ArrayList<>());
                Instant last = points.isEmpty() ? Instant.MIN : points.getLast().time();
                if (sample.time().isAfter(last)) {
                    points.add(new JobSeries.Point(
                            attempt, from.isBefore(last) ? last : from, sample.time(), gauge.rounded(value)));
                }
            });
        }
        Set<List<Object>> taken = new HashSet<>();
        return all.entrySet().stream()
                .flatMap(own -> own.getValue().entrySet().stream()
                        .map(line -> new JobSeries.Line(
                                line.getKey(),
                                own.getKey().node(),
                                own.getKey().origin(),
                                Collections.unmodifiableList(line.getValue()))))
                .sorted(Comparator.comparing(JobSeries.Line::gauge)
                        .thenComparing(JobSeries.Line::node, NaturalOrder::compare)
                        .thenComparing(line -> !line.origin().label().isEmpty())
                        .thenComparing(line -> -line.points().size())
                        .thenComparing(line -> line.origin().source()))
                .filter(line -> taken.add(List.of(line.gauge(), line.node())))
                .toList();
    }

    /**
     * About so many of the points: the lowest and the highest of each stretch, the first and the last. Each then stands
     * for the time since the one before, except after a gap or a requeue.
     */
    public static List<JobSeries.Point> thinned(List<JobSeries.Point> points, int most) {
        if (points.size() <= most) {
            return points;
        }
        int each = Math.ceilDiv(points.size(), Math.max(1, most / 2 - 1));
        BitSet kept = new BitSet();
        kept.set(0);
        kept.set(points.size() - 1);
        for (int first = 0; first < points.size(); first += each) {
            int low = first;
            int high = first;
            for (int at = first; at < Math.min(points.size(), first + each); at++) {
                low = points.get(at).value() < points.get(low).value() ? at : low;
                high = points.get(at).value() > points.get(high).value() ? at : high;
            }
            kept.set(low);
            kept.set(high);
        }
        // A gap that is too short to be seen is closed.
        long seen = Math.max(
                JOINED_MILLIS,
                Duration.between(points.getFirst().time(), points.getLast().time())
                                .toMillis()
                        / most);
        List<JobSeries.Point> thin = new ArrayList<>();
        Instant from = points.getFirst().from();
        for (int at = 0; at < points.size(); at++) {
            JobSeries.Point point = points.get(at);
            JobSeries.Point next = points.get(Math.min(at + 1, points.size() - 1));
            boolean ends = next.attempt() != point.attempt()
                    || next.from().toEpochMilli() - point.time().toEpochMilli() > seen;
            if (kept.get(at) || ends) {
                thin.add(new JobSeries.Point(point.attempt(), from, point.time(), point.value()));
                from = ends ? next.from() : point.time();
            }
        }
        return thin;
    }
}
