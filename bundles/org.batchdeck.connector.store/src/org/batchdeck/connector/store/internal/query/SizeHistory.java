package org.batchdeck.connector.store.internal.query;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.files.Capacity;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/** How many cores a cluster, or each of its queues, had over time. */
record SizeHistory(Recordings recordings, Edition edition, List<Window> windows) {

    /** The subject that stands for the whole cluster. */
    static final String CLUSTER = "";

    private static final String INSTALLED = "cores-installed";
    private static final String IN_SERVICE = "cores-in-service";
    private static final String IDLE_RESERVED = "cores-reserved-idle";
    private static final long HOUR = 3600;

    /** A time in which the size is known. */
    record Size(
            Span span,
            double installed,
            @Nullable Double inService,
            @Nullable Double idleReserved) {}

    /** By subject, in order of time. Where the cluster has no samples, the size that the collector saw stands in. */
    Map<String, List<Size>> of(Scope scope) {
        Map<String, List<Size>> sizes = sampled(scope);
        if (scope == Scope.CLUSTER) {
            sizes.put(CLUSTER, filled(sizes.getOrDefault(CLUSTER, List.of())));
        }
        return sizes;
    }

    private Map<String, List<Size>> sampled(Scope scope) {
        Map<String, List<Size>> sizes = new HashMap<>();
        String cluster = edition.folder().cluster();
        Span span = recordings
                .extent(cluster)
                .map(extent ->
                        new Span(extent.first().getEpochSecond(), extent.last().getEpochSecond() + 1))
                .orElse(Span.NEVER)
                .within(windows.stream().map(Window::span).reduce(Span.NEVER, Span::hull));
        if (span.length() == 0) {
            return sizes;
        }
        Map<Boolean, List<Recordings.Point>> points = recordings
                .series(
                        cluster,
                        new Recordings.Series(
                                scope,
                                List.of(),
                                List.of(INSTALLED, IN_SERVICE, IDLE_RESERVED),
                                Instant.ofEpochSecond(span.from()),
                                Instant.ofEpochSecond(span.to()),
                                step(span)))
                .stream()
                .collect(Collectors.groupingBy(point -> point.gauge().equals(INSTALLED)));
        Map<List<Object>, Double> others = new HashMap<>();
        points.getOrDefault(false, List.of())
                .forEach(point -> others.put(List.of(point.gauge(), point.subject(), point.from()), point.mean()));
        for (Recordings.Point point : points.getOrDefault(true, List.of())) {
            sizes.computeIfAbsent(point.subject(), subject -> new ArrayList<>())
                    .add(new Size(
                            new Span(point.from().getEpochSecond(), point.to().getEpochSecond()),
                            point.mean(),
                            others.get(List.of(IN_SERVICE, point.subject(), point.from())),
                            others.get(List.of(IDLE_RESERVED, point.subject(), point.from()))));
        }
        return sizes;
    }

    /** Hours, or the part of one by which the time zone's periods are off them. */
    private Duration step(Span span) {
        BigInteger step = BigInteger.valueOf(HOUR);
        for (Window window : windows) {
            if (window.span().from() > span.from() && window.span().from() < span.to()) {
                step = step.gcd(BigInteger.valueOf(window.span().from()));
            }
        }
        return Duration.ofSeconds(step.longValue());
    }

    private List<Size> filled(List<Size> sampled) {
        List<Size> sizes = new ArrayList<>();
        long reached = Span.ALWAYS.from();
        for (Size size : sampled) {
            fill(new Span(reached, size.span().from()), sizes);
            sizes.add(size);
            reached = size.span().to();
        }
        fill(new Span(reached, Span.ALWAYS.to()), sizes);
        return sizes;
    }

    private void fill(Span gap, List<Size> sizes) {
        for (Capacity seen : edition.manifest().capacity()) {
            if (seen.span().meets(gap)) {
                sizes.add(new Size(seen.span().within(gap), seen.cores(), null, null));
            }
        }
    }
}
