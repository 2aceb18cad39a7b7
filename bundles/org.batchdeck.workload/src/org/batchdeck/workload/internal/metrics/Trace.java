package org.batchdeck.workload.internal.metrics;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.usage.JobSeries.Point;
import org.batchdeck.connector.usage.Lines;

/** One line of a chart, over whole seconds. */
public record Trace(String name, Role role, int colour, List<Stretch> stretches) {
    /** Points that are no further apart than this have no gap between them. */
    private static final long JOINED_SECONDS = 2;

    /** What a line stands for. */
    public enum Role {
        USE,
        REQUEST
    }

    /** A value for the epoch seconds {@code [from, to)}. */
    public record Stretch(long from, long to, double value) {}

    /**
     * Those of some points that are in view, and one more on each side, thinned with their peaks kept.
     *
     * @param shift seconds that are added to their times
     */
    static Trace of(String name, int colour, List<Point> points, long shift, Period view, int most) {
        int first =
                view.from() == null ? 0 : Math.max(0, place(points, view.from().minusSeconds(shift)) - 1);
        int end = view.to() == null
                ? points.size()
                : Math.min(points.size(), place(points, view.to().minusSeconds(shift)) + 2);
        List<Stretch> stretches = new ArrayList<>();
        Point before = null;
        for (Point point : Lines.thinned(points.subList(first, end), most)) {
            long to = point.time().getEpochSecond() + shift;
            long from = Math.min(to - 1, point.from().getEpochSecond() + shift);
            double value = point.value();
            if (before != null
                    && before.attempt() == point.attempt()
                    && from - stretches.getLast().to() <= JOINED_SECONDS) {
                from = stretches.getLast().to();
            }
            if (from >= to) {
                Stretch sameSecond = stretches.removeLast();
                from = sameSecond.from();
                value = Math.max(value, sameSecond.value());
            }
            stretches.add(new Stretch(from, to, value));
            before = point;
        }
        return new Trace(name, Role.USE, colour, stretches);
    }

    /** The moments at which any of these begins or ends a stretch, in order. */
    public static long[] edgesOf(List<Trace> traces) {
        return traces.stream()
                .flatMap(trace -> trace.stretches.stream()
                        .flatMap(one -> trace.role == Role.USE
                                ? Stream.of(one.from, one.to)
                                // A line passes through the middles of stretches, and this one is to reach both of its
                                // ends.
                                : Stream.of(one.from, one.from + 1, one.to - 1, one.to)))
                .mapToLong(Long::longValue)
                .distinct()
                .sorted()
                .toArray();
    }

    /** Its value between each two edges, which include its own; NaN where it has none. */
    public double[] over(long[] edges) {
        double[] values = new double[Math.max(0, edges.length - 1)];
        Arrays.fill(values, Double.NaN);
        stretches.forEach(one -> Arrays.fill(
                values, Arrays.binarySearch(edges, one.from), Arrays.binarySearch(edges, one.to), one.value));
        return values;
    }

    private static int place(List<Point> points, Instant time) {
        int found = Collections.binarySearch(points, new Point(0, time, time, 0), Comparator.comparing(Point::time));
        return found >= 0 ? found : -found - 1;
    }
}
