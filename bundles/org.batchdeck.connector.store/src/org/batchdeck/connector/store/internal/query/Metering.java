package org.batchdeck.connector.store.internal.query;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.jspecify.annotations.Nullable;

/**
 * The query behind {@link Usages}. It sums whole numbers only, so the order of the rows changes no digit. An attempt's
 * seconds are cut as {@link Bundle.Pause} cuts them.
 */
record Metering(Usage.Query query, Slots slots) {
    private static final long MILLION = 1_000_000;
    private static final int KEYS = 7;
    private static final int SCALE = 30;

    /** @param sql gives {@code per} for each of the amount's units times seconds */
    private record Term(String sql, BigDecimal per) {
        Term(String sql, long per) {
            this(sql, BigDecimal.valueOf(per));
        }
    }

    List<Usage> run(Sql sql, String attempts) {
        String ran = Sql.fill(
                "SELECT * FROM (%s) WHERE active AND until >= %s AND since < %s AND state IN %s",
                Phase.RUN.of(attempts),
                slots.span().from(),
                slots.span().to(),
                Dialect.texts(query.states().stream().map(JobState::name).toList()));
        List<Map<String, Integer>> mixes = new ArrayList<>(List.of(Map.of()));
        String mixed = query.nodeTypes() == null
                ? "SELECT *, 0 AS mix FROM (" + ran + ")"
                : new NodeMixes(query.nodeTypes()).join(sql, ran, mixes);
        List<Usage.Amount> amounts = List.copyOf(query.amounts());
        // An unknown amount for no time is none.
        List<Term> terms = amounts.stream()
                .map(this::term)
                .map(term -> new Term(Sql.fill("coalesce(%s, CASE WHEN part = 0 THEN 0 END)", term.sql()), term.per()))
                .toList();
        return List.copyOf(sql.rows(
                row -> {
                    Map<Usage.Amount, BigDecimal> known = new EnumMap<>(Usage.Amount.class);
                    for (int i = 0; i < amounts.size(); i++) {
                        String sum = row.getString(KEYS + 1 + i);
                        if (sum != null) {
                            BigDecimal per = terms.get(i).per();
                            known.put(
                                    amounts.get(i),
                                    per.equals(BigDecimal.ONE)
                                            ? new BigDecimal(sum)
                                            : new BigDecimal(sum).divide(per, SCALE, RoundingMode.HALF_EVEN));
                        }
                    }
                    return new Usage(
                            slots.get(row.getInt(1)).period(),
                            new Credentials(name(row, 2), null, name(row, 3), name(row, 4), name(row, 5)),
                            name(row, 6),
                            mixes.get(row.getInt(KEYS)),
                            Collections.unmodifiableMap(known));
                },
                """
SELECT slot, %s, account, queue, qos, coalesce(requested_qos, qos), mix, %s
FROM (%s) GROUP BY 1, 2, 3, 4, 5, 6, 7, %s""",
                query.byUser() ? "user_name" : "CAST(NULL AS VARCHAR)",
                terms.stream()
                        .map(term -> "CAST(sum(" + term.sql() + ") AS VARCHAR)")
                        .collect(Collectors.joining(", ")),
                pieces(mixed),
                terms.stream().map(term -> "(" + term.sql() + ") IS NULL").collect(Collectors.joining(", "))));
    }

    /** A row for each slot that an attempt runs in, with the seconds that it had run at the slot's two edges. */
    private String pieces(String attempts) {
        String bounds = IntStream.rangeClosed(1, slots.periods())
                .mapToObj(slot -> Sql.fill(
                        "(%s, %s, %s)",
                        slot,
                        slots.get(slot).span().from(),
                        slots.get(slot).span().to()))
                .collect(Collectors.joining(", "));
        return Sql.fill(
                """
SELECT *, run_after - run_before AS part FROM (
  SELECT *,
    CASE WHEN since >= slot_from THEN 0 ELSE %s END AS run_before,
    CASE WHEN until <= slot_to THEN seconds ELSE %s END AS run_after
  FROM (%s) JOIN (VALUES %s) AS bounds (slot, slot_from, slot_to) USING (slot))""",
                Dialect.quotient("seconds * (slot_from - since)", "until - since"),
                Dialect.quotient("seconds * (slot_to - since)", "until - since"),
                Dialect.repeated(attempts, slots.of("since"), slots.of("greatest(since, until - 1)"), "slot"),
                bounds);
    }

    private Term term(Usage.Amount amount) {
        long perCore = query.bytesPerCore();
        return switch (amount) {
            case WALL -> new Term("part", 1);
            case CORES -> new Term("cores * part", 1);
            case GPUS -> new Term("gpus * part", 1);
            case MEMORY_GIB -> new Term(Dialect.wide("memory_bytes") + " * part", 1L << 30);
            case BILLING_UNITS -> new Term("billing * part", 1);
            case PROCESSOR_EQUIVALENTS ->
                new Term(larger(Dialect.wide("cores") + " * " + perCore, "memory_bytes") + " * part", perCore);
            case USED_CORES -> new Term(cpuMicroseconds(), MILLION);
            case USED_GPUS ->
                new Term(
                        Sql.fill("CASE WHEN gpus = 0 THEN 0 ELSE %s * gpus * part END", millionths("gpu_use")),
                        MILLION);
            case USED_MEMORY_GIB -> new Term(Dialect.wide("peak_memory_bytes") + " * part", 1L << 30);
            case USED_PROCESSOR_EQUIVALENTS ->
                new Term(
                        larger(
                                cpuMicroseconds() + " * " + perCore,
                                Dialect.wide("peak_memory_bytes") + " * part * " + MILLION),
                        BigDecimal.valueOf(perCore).multiply(BigDecimal.valueOf(MILLION)));
        };
    }

    private static String cpuMicroseconds() {
        String all = millionths("cpu_seconds");
        return Sql.fill(
                "(CASE WHEN part = seconds AND since >= slot_from THEN %s WHEN seconds = 0 THEN 0 * %1$s ELSE %s - %s END)",
                all,
                Dialect.quotient(all + " * run_after", "seconds"),
                Dialect.quotient(all + " * run_before", "seconds"));
    }

    private static String millionths(String value) {
        return Dialect.wide(Sql.fill("round(%s * %s)", value, MILLION));
    }

    /** Unknown if either is. */
    private static String larger(String one, String other) {
        return Sql.fill("(CASE WHEN %1$s >= %2$s THEN %1$s WHEN %1$s < %2$s THEN %2$s END)", one, other);
    }

    private static @Nullable String name(ResultSet row, int column) throws SQLException {
        String name = row.getString(column);
        return name == null ? null : name.intern();
    }
}
