package org.batchdeck.connector.store.internal.recording;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.batchdeck.connector.recording.Observation;
import org.batchdeck.connector.recording.Recordings.Change;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Recordings.Series;
import org.batchdeck.connector.recording.Recordings.State;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.text.NaturalOrder;

/** The answers, worked out the slow and obvious way from observations in order of time. */
record PlainRecordings(List<Observation> all) {
    private record Cell(String subject, String gauge, Instant from, Instant to) {}

    private record Weighted(double value, long weight) {}

    List<Point> series(Series wanted) {
        Map<Cell, List<Weighted>> cells = new TreeMap<>(Comparator.comparing(Cell::subject, NaturalOrder::compare)
                .thenComparing(Cell::gauge)
                .thenComparing(Cell::from));
        for (int i = 0; i < all.size(); i++) {
            Instant time = all.get(i).time();
            long weight = Duration.between(time, end(i)).toMillis();
            for (Sample sample : all.get(i).samples()) {
                if (sample.scope() == wanted.scope()
                        && (wanted.subjects().isEmpty() || wanted.subjects().contains(sample.subject()))
                        && !time.isBefore(wanted.from())
                        && time.isBefore(wanted.to())) {
                    wanted.gauges().stream()
                            .filter(sample.values()::containsKey)
                            .forEach(gauge -> cells.computeIfAbsent(
                                            cell(sample.subject(), gauge, time, wanted), key -> new ArrayList<>())
                                    .add(new Weighted(sample.values().get(gauge), weight)));
                }
            }
        }
        List<Point> points = new ArrayList<>();
        cells.forEach((cell, values) -> {
            DoubleSummaryStatistics range =
                    values.stream().mapToDouble(Weighted::value).summaryStatistics();
            double mean =
                    values.stream().mapToDouble(one -> one.value * one.weight).sum()
                            / values.stream().mapToLong(Weighted::weight).sum();
            points.add(new Point(cell.subject, cell.gauge, cell.from, cell.to, range.getMin(), mean, range.getMax()));
        });
        return points;
    }

    Optional<State> stateAt(String part, Instant moment) {
        return IntStream.range(0, all.size())
                .filter(i -> !moment.isBefore(all.get(i).time()) && moment.isBefore(end(i)))
                .boxed()
                .findFirst()
                .map(i -> all.get(i).states().get(part))
                .map(State::new);
    }

    List<Change> changes(String part) {
        List<Change> changes = new ArrayList<>();
        Map<String, String> before = Map.of();
        for (Observation observation : all) {
            Map<String, String> after = observation.states().getOrDefault(part, before);
            Set<String> keys = new HashSet<>(before.keySet());
            keys.addAll(after.keySet());
            for (String key : keys) {
                if (!Objects.equals(before.get(key), after.get(key))) {
                    changes.add(new Change(observation.time(), key, before.get(key), after.get(key)));
                }
            }
            before = after;
        }
        changes.sort(Comparator.comparing(Change::time).reversed().thenComparing(Change::key));
        return changes;
    }

    private Instant end(int i) {
        Instant end = all.get(i).time().plus(all.get(i).lasts());
        return i + 1 < all.size() && all.get(i + 1).time().isBefore(end)
                ? all.get(i + 1).time()
                : end;
    }

    private static Cell cell(String subject, String gauge, Instant time, Series wanted) {
        if (wanted.step() == null) {
            return new Cell(subject, gauge, wanted.from(), wanted.to());
        }
        Instant start = time.minusMillis(
                Math.floorMod(time.toEpochMilli(), wanted.step().toMillis()));
        return new Cell(
                subject,
                gauge,
                Collections.max(List.of(start, wanted.from())),
                Collections.min(List.of(start.plus(wanted.step()), wanted.to())));
    }
}
