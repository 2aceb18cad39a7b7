package org.batchdeck.workbench.internal;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.driver.Capability;
import org.batchdeck.connector.history.History;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Totals;
import org.jspecify.annotations.Nullable;

/** The last day's utilization by the hour: from the store where it is collected, else from what this window has seen. */
public final class UtilizationHistory {
    private static final int HOURS = 24;
    private static final List<Column> COLUMNS = List.of(
            Question.PERIOD,
            new Column("until", "Until", Unit.TIME),
            new Column("series", "Series", Unit.TEXT),
            Metric.UTILIZATION.column());

    private final History history;
    private final Map<Cluster, NavigableMap<Instant, Double>> seen = Collections.synchronizedMap(new WeakHashMap<>());
    private final Map<Cluster, Stored> stored = Collections.synchronizedMap(new WeakHashMap<>());

    private record Stored(ZonedDateTime minute, Map<Object, Double> byHour) {}

    public UtilizationHistory(History history) {
        this.history = history;
    }

    /** Notes the cluster's present utilization, and gives the day as a table for a plot. It may wait for the store. */
    public Table lastDay(Cluster cluster, ZonedDateTime now) {
        Instant from = Step.HOUR.startOf(now).minusHours(HOURS - 1).toInstant();
        NavigableMap<Instant, Double> samples = seen.computeIfAbsent(cluster, key -> new ConcurrentSkipListMap<>());
        cluster.snapshot(Set.of(Part.NODES))
                .reading(Part.NODES)
                .ifPresent(reading -> Optional.ofNullable(reading.value())
                        .map(Totals::utilization)
                        .ifPresent(ratio -> samples.put(reading.time(), ratio)));
        samples.headMap(from).clear();

        Map<Object, Double> collected = cluster.can(Capability.HISTORY) ? collected(cluster, from, now) : Map.of();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int hour = 0; hour < HOURS; hour++) {
            Instant start = from.plus(hour, ChronoUnit.HOURS);
            Instant end = start.plus(1, ChronoUnit.HOURS);
            Double value = collected.containsKey(start)
                    ? collected.get(start)
                    : Totals.mean(samples.subMap(start, end).values(), ratio -> ratio);
            rows.add(Arrays.<@Nullable Object>asList(start, end, "Cores allocated", value));
        }
        return Table.ofValues(COLUMNS, rows);
    }

    /** The store is asked once a minute, however often the nodes are polled. */
    private Map<Object, Double> collected(Cluster cluster, Instant from, ZonedDateTime now) {
        ZonedDateTime minute = now.truncatedTo(ChronoUnit.MINUTES);
        Stored last = stored.get(cluster);
        if (last != null && last.minute().equals(minute)) {
            return last.byHour();
        }
        Table hours = history.answer(
                List.of(cluster),
                new Question(
                        List.of(Metric.UTILIZATION),
                        List.of(),
                        Step.HOUR,
                        new Period(from, now.toInstant()),
                        now.getZone()));
        Map<Object, Double> byHour = new HashMap<>();
        for (int row = 0; row < hours.size(); row++) {
            if (hours.value(row, 1) instanceof Double ratio) {
                byHour.put(Objects.requireNonNull(hours.value(row, 0)), ratio);
            }
        }
        stored.put(cluster, new Stored(minute, byHour));
        return byHour;
    }
}
