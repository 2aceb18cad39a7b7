package org.batchdeck.connector.store.internal.recording;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.recording.Recordings.Point;
import org.batchdeck.connector.recording.Recordings.Series;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** Reads a scope's gauges: whole days and hours from the roll-ups, and only what is left from the samples. */
record SeriesQuery(Sql sql, Recording recording, Scope scope) {
    List<String> subjects() {
        List<String> reads = reads(
                new Gauges(recording, List.of()), new Family(scope, 0, 0).shelf(Kind.DAYS), Millis.span(null, null));
        return reads.isEmpty()
                ? List.of()
                : sql
                        .rows(
                                row -> row.getString(1),
                                "SELECT DISTINCT subject FROM (%s)",
                                String.join(" UNION ALL ", reads))
                        .stream()
                        .sorted(NaturalOrder::compare)
                        .toList();
    }

    List<Point> points(Series wanted) {
        List<String> known = recording.manifest().gauges(scope);
        Map<String, List<Point>> bySubject = new HashMap<>();
        for (Family family : Family.of(scope, known.size())) {
            List<Integer> numbers = Family.numbers(family.end()).stream()
                    .filter(number -> wanted.gauges().contains(known.get(number)))
                    .toList();
            if (!numbers.isEmpty()) {
                gather(family, numbers, wanted, bySubject);
            }
        }
        List<Point> points = new ArrayList<>();
        bySubject.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(NaturalOrder::compare))
                .forEach(subject -> {
                    subject.getValue().sort(Comparator.comparing(Point::gauge));
                    points.addAll(subject.getValue());
                });
        return points;
    }

    Map<String, Duration> observed(String gauge, Span span) {
        List<String> known = recording.manifest().gauges(scope);
        int number = known.indexOf(gauge);
        List<String> reads = Family.of(scope, known.size()).stream()
                .filter(family -> Family.numbers(family.end()).contains(number))
                .flatMap(
                        family -> reads(new Gauges(recording, List.of(number)), family.shelf(Kind.DAYS), span).stream())
                .toList();
        return reads.isEmpty()
                ? Map.of()
                : sql
                        .rows(
                                row -> Map.entry(row.getString(1), Duration.ofMillis(Math.round(row.getDouble(2)))),
                                "SELECT subject, sum(weight%s) AS total FROM (%s) GROUP BY subject HAVING total > 0",
                                number,
                                String.join(" UNION ALL ", reads))
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private void gather(Family family, List<Integer> numbers, Series wanted, Map<String, List<Point>> bySubject) {
        Long step = wanted.step() == null ? null : Millis.length(wanted.step());
        Kind kind = Kind.DAYS;
        while (step != null && step % kind.grain() != 0) {
            kind = kind.finer();
        }
        Gauges gauges = new Gauges(recording, numbers);
        List<String> reads = reads(gauges, family.shelf(kind), Millis.span(wanted.from(), wanted.to()));
        if (reads.isEmpty()) {
            return;
        }
        String measures = Sql.fill(
                "SELECT * FROM (%s) WHERE %s",
                String.join(" UNION ALL ", reads),
                wanted.subjects().isEmpty() ? "true" : "subject IN " + Dialect.texts(wanted.subjects()));
        List<String> ids =
                numbers.stream().map(recording.manifest().gauges(scope)::get).toList();
        sql.scan(
                row -> {
                    read(
                            row,
                            ids,
                            wanted,
                            step,
                            bySubject.computeIfAbsent(row.getString(1), subject -> new ArrayList<>()));
                    return true;
                },
                "%s ORDER BY 2",
                gauges.rolledUp(measures, step));
    }

    private static void read(ResultSet row, List<String> ids, Series wanted, @Nullable Long step, List<Point> points)
            throws SQLException {
        Instant from = wanted.from();
        Instant to = wanted.to();
        if (step != null) {
            Instant start = Instant.ofEpochMilli(row.getLong(2));
            Instant end = start.plusMillis(step);
            from = start.isAfter(from) ? start : from;
            to = end.isBefore(to) ? end : to;
        }
        String subject = row.getString(1);
        for (int i = 0; i < ids.size(); i++) {
            int column = 3 + 4 * i;
            double weight = row.getDouble(column + 3);
            if (weight > 0) {
                double min = row.getDouble(column);
                double max = row.getDouble(column + 1);
                // Rounding could put the mean of equal values beside them.
                double mean = Math.max(min, Math.min(max, row.getDouble(column + 2) / weight));
                points.add(new Point(subject, ids.get(i), from, to, min, mean, max));
            }
        }
    }

    /** Queries for measures that together cover the span once, from files no coarser than this. */
    private List<String> reads(Gauges gauges, Shelf shelf, Span span) {
        Kind kind = shelf.kind();
        if (kind == Kind.SAMPLES) {
            return read(gauges, shelf, span);
        }
        Span whole = new Span(
                kind.floor(span.from() + kind.grain() - 1),
                Math.min(kind.floor(span.to()), recording.manifest().rolledUntil(kind)));
        if (whole.length() == 0) {
            return reads(gauges, shelf.finer(), span);
        }
        return Stream.of(
                        reads(gauges, shelf.finer(), new Span(span.from(), whole.from())),
                        read(gauges, shelf, whole),
                        reads(gauges, shelf.finer(), new Span(whole.to(), span.to())))
                .flatMap(List::stream)
                .toList();
    }

    private List<String> read(Gauges gauges, Shelf shelf, Span span) {
        List<Piece> files = recording.on(shelf, span);
        return files.isEmpty() ? List.of() : List.of(gauges.measures(files, span));
    }
}
