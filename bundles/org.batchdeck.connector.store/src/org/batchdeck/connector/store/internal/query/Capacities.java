package org.batchdeck.connector.store.internal.query;

import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.recording.Recordings;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/**
 * Utilization and availability, each over just the time in which the size is known. The size is that of the queue if a
 * row is about one queue, and otherwise that of the cluster.
 */
final class Capacities {

    static final Set<Metric> METRICS = Set.of(Metric.UTILIZATION, Metric.AVAILABILITY, Metric.RESERVED_IDLE_CORE_HOURS);

    private final Question question;
    private final Periods periods;
    private final List<String> clusters = new ArrayList<>();
    private final Map<Place, Room> rooms = new HashMap<>();
    private final Map<Group, Double> used = new HashMap<>();
    private final Set<Group> unmeasured = new HashSet<>();

    private record Place(String cluster, @Nullable String subject) {}

    /**
     * A place's core-seconds in each period.
     *
     * @param offered installed, while the history's attempts are known
     * @param sampled installed, while it is known how many were in service
     * @param idle reserved and unused
     * @param watched the seconds for which that is known
     * @param covered the time of {@code offered}
     */
    private record Room(
            double[] offered,
            double[] sampled,
            double[] inService,
            double[] idle,
            double[] watched,
            List<Window> covered) {}

    Capacities(Tally tally, Recordings recordings, List<Edition> editions, Periods periods) {
        question = tally.question();
        this.periods = periods;
        boolean ofQueues = question.by().contains(Dimension.QUEUE) || onlyQueue() != null;
        for (Edition edition : editions) {
            String cluster = edition.folder().cluster();
            clusters.add(cluster);
            Map<List<Window>, Set<String>> alike = new HashMap<>();
            new SizeHistory(recordings, edition, periods.windows())
                    .of(ofQueues ? Scope.QUEUE : Scope.CLUSTER)
                    .forEach((subject, sizes) -> {
                        Room room = room(sizes);
                        rooms.put(new Place(cluster, subject), room);
                        alike.computeIfAbsent(room.covered(), covered -> new HashSet<>())
                                .add(subject);
                    });
            if (question.metrics().contains(Metric.UTILIZATION)) {
                alike.forEach((covered, subjects) -> measure(tally, edition, covered, subjects));
            }
        }
    }

    /** The groups that have a size, and so a row even with no attempts; none if they are also by something else. */
    List<Group> groups() {
        List<Group> groups = new ArrayList<>();
        if (Set.of(Dimension.CLUSTER, Dimension.QUEUE).containsAll(question.by())) {
            List<String> queues = question.among().get(Dimension.QUEUE);
            rooms.forEach((place, room) -> {
                List<@Nullable String> values = new ArrayList<>();
                question.by().forEach(by -> values.add(by == Dimension.CLUSTER ? place.cluster() : place.subject()));
                if (queues == null || SizeHistory.CLUSTER.equals(place.subject()) || queues.contains(place.subject())) {
                    IntStream.range(0, room.offered().length)
                            .filter(period -> room.offered()[period] + room.sampled()[period] > 0)
                            .forEach(period -> groups.add(new Group(period, values)));
                }
            });
        }
        return groups;
    }

    @Nullable
    Double utilization(Group group) {
        double offered = sum(group, Room::offered);
        return offered > 0 && !unmeasured.contains(group) ? used.getOrDefault(group, 0.0) / offered : null;
    }

    @Nullable
    Double availability(Group group) {
        double sampled = sum(group, Room::sampled);
        return sampled > 0
                ? rooms(group).stream()
                                .mapToDouble(room -> room.inService()[group.period()])
                                .sum()
                        / sampled
                : null;
    }

    /** It is a whole cluster's, so no user or account has a part in it. */
    @Nullable
    Double idleReserved(Group group) {
        boolean whole = question.among().isEmpty() && Set.of(Dimension.CLUSTER).containsAll(question.by());
        return whole && sum(group, Room::watched) > 0
                ? rooms(group).stream()
                                .mapToDouble(room -> room.idle()[group.period()])
                                .sum()
                        / Duration.ofHours(1).toSeconds()
                : null;
    }

    /** 0 unless every one of the group's clusters has some. */
    private double sum(Group group, Function<Room, double[]> coreSeconds) {
        DoubleSummaryStatistics all = rooms(group).stream()
                .mapToDouble(room -> coreSeconds.apply(room)[group.period()])
                .summaryStatistics();
        return all.getMin() > 0 ? all.getSum() : 0;
    }

    /** None unless every one of the group's clusters has one. */
    private List<Room> rooms(Group group) {
        int index = question.by().indexOf(Dimension.CLUSTER);
        List<Room> found = new ArrayList<>();
        for (String cluster : clusters) {
            if (index < 0 || cluster.equals(group.values().get(index))) {
                Room room = rooms.get(new Place(cluster, subject(group)));
                if (room == null) {
                    return List.of();
                }
                found.add(room);
            }
        }
        return found;
    }

    private @Nullable String subject(Group group) {
        int index = question.by().indexOf(Dimension.QUEUE);
        return index >= 0 ? group.values().get(index) : Objects.requireNonNullElse(onlyQueue(), SizeHistory.CLUSTER);
    }

    private @Nullable String onlyQueue() {
        List<String> queues = question.among().getOrDefault(Dimension.QUEUE, List.of());
        return queues.size() == 1 ? queues.getFirst() : null;
    }

    private void measure(Tally tally, Edition edition, List<Window> covered, Set<String> subjects) {
        tally.of(List.of(Formulas.coreSeconds()), List.of(edition), covered)
                .groups()
                .forEach((group, values) -> {
                    Number coreSeconds = values[0];
                    if (!subjects.contains(subject(group))) {
                        return;
                    }
                    if (coreSeconds == null) {
                        unmeasured.add(group);
                    } else {
                        used.merge(group, coreSeconds.doubleValue(), Double::sum);
                    }
                });
    }

    private Room room(List<SizeHistory.Size> sizes) {
        List<Window> windows = periods.windows();
        int count = windows.size();
        Room room = new Room(
                new double[count],
                new double[count],
                new double[count],
                new double[count],
                new double[count],
                new ArrayList<>());
        int first = 0;
        for (SizeHistory.Size size : sizes) {
            while (first < count
                    && windows.get(first).span().to() <= size.span().from()) {
                first++;
            }
            for (int period = first;
                    period < count && windows.get(period).span().meets(size.span());
                    period++) {
                add(room, period, size);
            }
        }
        return room;
    }

    private void add(Room room, int period, SizeHistory.Size size) {
        long seconds = size.span().within(periods.windows().get(period).span()).length();
        Double idle = size.idleReserved();
        if (idle != null) {
            room.idle()[period] += seconds * idle;
            room.watched()[period] += seconds;
        }
        Double inService = size.inService();
        if (inService != null) {
            room.sampled()[period] += seconds * size.installed();
            room.inService()[period] += seconds * inService;
        }
        Span span = size.span().within(periods.observed(period));
        if (span.length() > 0) {
            room.offered()[period] += span.length() * size.installed();
            List<Window> covered = room.covered();
            boolean joins = !covered.isEmpty()
                    && covered.getLast().period() == period
                    && covered.getLast().span().to() == span.from();
            covered.add(new Window(period, joins ? covered.removeLast().span().hull(span) : span));
        }
    }
}
