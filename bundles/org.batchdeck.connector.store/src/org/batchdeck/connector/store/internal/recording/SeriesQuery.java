package org.batchdeck.connector.store.internal.recording;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        List<String> reads = reads(Gauges.first(recording, 0), Kind.DAYS, Millis.span(null, null));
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
        List<String> ids = wanted.gauges().stream()
                .filter(known::contains)
                .distinct()
                .sorted()
                .toList();
        Gauges gauges = new Gauges(recording, ids.stream().map(known::indexOf).toList());
        Long step = wanted.step() == null ? null : Millis.length(wanted.step());
        Kind kind = Kind.DAYS;
        while (step != null && step % kind.grain() != 0) {
            kind = kind.finer();
        }
        List<String> reads = ids.isEmpty() ? List.of() : reads(gauges, kind, Millis.span(wanted.from(), wanted.to()));
        if (reads.isEmpty()) {
            return List.of();
        }
        String measures = Sql.fill(
                "SELECT * FROM (%s) WHERE %s",
                String.join(" UNION ALL ", reads),
                wanted.subjects().isEmpty() ? "true" : "subject IN " + Dialect.texts(wanted.subjects()));
        Map<String, List<Point>> bySubject = new HashMap<>();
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
        List<Point> points = new ArrayList<>();
        bySubject.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(NaturalOrder::compare))
                .forEach(subject -> {
                    subject.getValue().sort(Comparator.comparing(Point::gauge));
                    points.addAll(subject.getValue());
                });
        return points;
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
    private List<String> reads(Gauges gauges, Kind kind, Span span) {
        if (kind == Kind.SAMPLES) {
            return read(gauges, kind, span);
        }
        Span whole = new Span(
                kind.floor(span.from() + kind.grain() - 1),
                Math.min(kind.floor(span.to()), recording.manifest().rolledUntil(kind)));
        if (whole.length() == 0) {
            return reads(gauges, kind.finer(), span);
        }
        return Stream.of(
                        reads(gauges, kind.finer(), new Span(span.from(), whole.from())),
                        read(gauges, kind, whole),
                        reads(gauges, kind.finer(), new Span(whole.to(), span.to())))
                .flatMap(List::stream)
                .toList();
    }

    private List<String> read(Gauges gauges, Kind kind, Span span) {
        List<Piece> files = recording.on(new Shelf(kind, scope.name()), span);
        return files.isEmpty() ? List.of() : List.of(gauges.measures(files, span));
    }
}
