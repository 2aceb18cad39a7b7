package org.batchdeck.connector.store.internal.query;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.history.Grant;
import org.batchdeck.connector.history.Waste;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.usage.SampledUse;
import org.batchdeck.connector.store.internal.write.JobColumn;

/** Sums what attempts held and did not use. Each is judged alone, so one that used more than it held excuses no other. */
public record Wastes(Engine engine, Edition edition, Waste.Query query) {
    private static final int KEYS = 4;
    private static final int SUMS = 4;

    public List<Waste> sums() {
        Span span = new Span(
                query.period().from() instanceof Instant from ? from.getEpochSecond() : Span.ALWAYS.from(),
                query.period().to() instanceof Instant to ? to.getEpochSecond() : Span.ALWAYS.to());
        List<DataFile> files = edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(span))
                .toList();
        if (files.isEmpty()) {
            return List.of();
        }
        String used = "(cpu_seconds / run)";
        String asked = Sql.fill(
                "CASE WHEN requested_cores < cores AND cores <= requested_cores * greatest(threads, %s) THEN requested_cores ELSE cores END",
                Grant.USUAL_THREADS);
        String gib = " / " + (1L << 30) + "e0";
        List<Waste> sums;
        try (Sql sql = engine.connect()) {
            JobColumn.requireAll(sql, edition);
            sums = new SampledUse(edition)
                    .read(
                            sql,
                            attempts(files, span),
                            attempts -> sql.rows(
                                    row -> new Waste(
                                            Keys.read(List.of(query.by()), row).getFirst(),
                                            row.getString(2),
                                            row.getString(3),
                                            row.getLong(KEYS),
                                            hours(row, 0),
                                            hours(row, 1),
                                            hours(row, 2)),
                                    "SELECT %s, queue, qos, count(*), %s, %s, %s FROM (%s) GROUP BY 1, 2, 3",
                                    Keys.of(query.by()),
                                    columns(
                                            "cores",
                                            used,
                                            Sql.fill("least(cores - threads * %1$s, %2$s - %1$s)", used, asked)),
                                    columns("gpus", "gpus * gpu_use", "gpus * (1 - gpu_use)"),
                                    columns(
                                            "nullif(memory_bytes, 0)" + gib,
                                            "peak_memory_bytes" + gib,
                                            "CASE WHEN granted THEN 0 ELSE (memory_bytes - peak_memory_bytes)" + gib
                                                    + " END"),
                                    attempts));
        }
        edition.requirePresent(files);
        return sums;
    }

    /** With their {@code hours} in the period, and what their queue's grant means for them. */
    private String attempts(List<DataFile> files, Span span) {
        boolean whole = query.period().equals(Period.ALL);
        return Sql.fill(
                "SELECT *, CAST(run AS DOUBLE) / 3600 * %s AS hours, %s AS threads, %s AS granted FROM (%s) WHERE NOT is_open AND run > 0 AND %s",
                whole
                        ? "1"
                        : Sql.fill(
                                "CASE WHEN until > since THEN CAST(least(until, %s) - greatest(since, %s) AS DOUBLE) / (until - since) ELSE 1 END",
                                span.to(), span.from()),
                byQueue(grant -> Integer.toString(grant.threads())),
                byQueue(Wastes::isDefaultMemory),
                Phase.RUN.of(Tally.attempts(List.of(edition), all -> all.rows(files), Map.of())),
                whole ? "true" : Sql.fill("until > %s AND since < %s", span.from(), span.to()));
    }

    private String byQueue(Function<Grant, String> value) {
        String known = query.grants().entrySet().stream()
                .map(queue -> Sql.fill(
                        "WHEN queue = %s THEN %s ", Dialect.text(queue.getKey()), value.apply(queue.getValue())))
                .collect(Collectors.joining());
        return known.isEmpty()
                ? value.apply(query.otherwise())
                : "CASE " + known + "ELSE " + value.apply(query.otherwise()) + " END";
    }

    private static String isDefaultMemory(Grant grant) {
        return Stream.concat(
                        grant.bytesPerCore().stream()
                                .flatMap(bytes ->
                                        Stream.of("cores", "requested_cores").map(count -> isProduct(count, bytes))),
                        grant.bytesPerNode().stream().map(bytes -> isProduct("nodes", bytes)))
                .reduce("false", (all, next) -> all + " OR " + next);
    }

    private static String isProduct(String count, long bytes) {
        return Sql.fill("memory_bytes = CAST(%s AS DOUBLE) * %s", count, bytes);
    }

    private static String columns(String held, String used, String idle) {
        String both = Sql.fill("(%s) IS NOT NULL AND (%s) IS NOT NULL", held, used);
        return Stream.of(held, used, Dialect.atLeast(idle, "0"))
                .map(amount -> Sql.fill("sum(CASE WHEN %s THEN (%s) * hours END)", both, amount))
                .collect(Collectors.joining(", ", "sum((" + held + ") * hours), ", ""));
    }

    private static Waste.Hours hours(ResultSet row, int resource) throws SQLException {
        int first = KEYS + 1 + resource * SUMS;
        return new Waste.Hours(
                (Double) row.getObject(first),
                (Double) row.getObject(first + 1),
                (Double) row.getObject(first + 2),
                (Double) row.getObject(first + 3));
    }
}
