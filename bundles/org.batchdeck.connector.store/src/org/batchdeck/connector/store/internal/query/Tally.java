package org.batchdeck.connector.store.internal.query;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.history.Question;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.write.JobColumn;
import org.batchdeck.connector.text.Palette;
import org.jspecify.annotations.Nullable;

/** Runs formulas over the files that some windows need, with one query for each kind of formula. */
record Tally(Engine engine, Bypasses bypasses, Question question) {

    Sheet of(List<Formula> formulas, List<Edition> editions, List<Window> windows) {
        Sheet sheet = new Sheet(formulas);
        if (windows.isEmpty() || formulas.isEmpty()) {
            return sheet;
        }
        Slots slots = new Slots(windows);
        List<Edition> concerned = editions.stream()
                .filter(edition -> !needed(edition, slots).isEmpty())
                .toList();
        if (concerned.isEmpty()) {
            return sheet;
        }
        try (Sql sql = engine.connect()) {
            concerned.forEach(edition -> JobColumn.requireAll(sql, edition));
            List<Formula.AtEnd> atEnd = sheet.all(Formula.AtEnd.class);
            if (!atEnd.isEmpty()) {
                boolean bypassed = question.metrics().stream().anyMatch(Bypasses.METRICS::contains);
                String attempts = attempts(
                        concerned,
                        edition -> bypassed
                                ? bypasses.rows(sql, edition, needed(edition, slots))
                                : edition.rows(needed(edition, slots)));
                aggregate(
                        sql,
                        ended(attempts, slots),
                        slots,
                        atEnd.stream().map(Formula.AtEnd::sql).toList(),
                        sheet.filler(atEnd));
            }
            String attempts = attempts(concerned, edition -> edition.rows(needed(edition, slots)));
            sheet.all(Formula.Spread.class).stream()
                    .collect(Collectors.groupingBy(Formula.Spread::phase))
                    .forEach((phase, spread) -> new Spreading(slots, question.by(), spread)
                            .run(sql, phase, attempts, sheet.filler(spread)));
            if (formulas.contains(new Formula.Users())) {
                aggregate(
                        sql,
                        present(attempts, slots),
                        slots,
                        List.of("nullif(count(DISTINCT person), 0)"),
                        sheet.filler(List.of(new Formula.Users())));
            }
        }
        concerned.forEach(edition -> edition.requirePresent(needed(edition, slots)));
        return sheet;
    }

    private String attempts(List<Edition> editions, Function<Edition, String> rows) {
        String folded = question.unnamed().entrySet().stream()
                .map(entry -> Sql.fill(
                        "CASE WHEN %1$s THEN %2$s ELSE %3$s END AS %3$s",
                        Keys.isAmong(entry.getKey(), entry.getValue()),
                        Dialect.text(Palette.OTHERS),
                        Keys.of(entry.getKey())))
                .collect(Collectors.joining(", "));
        // Users who are not named are still counted apart.
        return Sql.fill(
                "SELECT *%s, user_name AS person FROM (%s)",
                folded.isEmpty() ? "" : " REPLACE (" + folded + ")", attempts(editions, rows, question.among()));
    }

    /** An attempt that has a run time but no start did run: its log lacks the column. */
    static String attempts(List<Edition> editions, Function<Edition, String> rows, Map<Dimension, List<String>> among) {
        return Sql.fill(
                """
                SELECT *, start_time IS NOT NULL OR coalesce(run_seconds > 0, true) AS ran,
                    %s AS run, %s AS wait, %s AS began, %s
                FROM (%s) WHERE %s""",
                Dialect.atLeast("coalesce(run_seconds, end_time - start_time)", "0"),
                Dialect.atLeast("start_time - submit_time", "0"),
                Dialect.atMost("coalesce(start_time, end_time - run_seconds, end_time)", "end_time"),
                Keys.BUCKETS,
                editions.stream()
                        .map(edition -> Sql.fill(
                                "SELECT *, %s AS cluster FROM %s",
                                Dialect.text(edition.folder().cluster()), rows.apply(edition)))
                        .collect(Collectors.joining(" UNION ALL BY NAME ")),
                Keys.areAmong(among));
    }

    private static String ended(String attempts, Slots slots) {
        Span span = slots.span();
        return Sql.fill(
                "SELECT *, %s AS slot FROM (%s) WHERE %s",
                slots.of("end_time"),
                attempts,
                slots.whole()
                        ? "true"
                        : Sql.fill("end_time >= %s AND end_time < %s AND NOT is_open", span.from(), span.to()));
    }

    /** A row for each slot in which a group's user ran or ended an attempt. */
    private String present(String attempts, Slots slots) {
        String stays = Sql.fill(
                "SELECT DISTINCT %s, %s AS first_slot, %s AS last_slot FROM (%s) WHERE %s",
                Stream.concat(question.by().stream().map(Keys::of), Stream.of("person"))
                        .distinct()
                        .collect(Collectors.joining(", ")),
                slots.of("since"),
                slots.of("(CASE WHEN closes THEN until ELSE greatest(since, until - 1) END)"),
                Phase.RUN.of(attempts),
                slots.whole()
                        ? "true"
                        : "(active OR closes) AND end_time >= " + slots.span().from());
        return Dialect.repeated(stays, "first_slot", "last_slot", "slot");
    }

    /** @param rows have the column {@code slot} */
    private void aggregate(
            Sql sql, String rows, Slots slots, List<String> aggregates, BiConsumer<Group, @Nullable Number[]> result) {
        List<Dimension> by = question.by();
        sql.scan(
                row -> {
                    int period = slots.get(row.getInt(by.size() + 1)).period();
                    @Nullable Number[] values = new Number[aggregates.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = (Number) row.getObject(by.size() + 2 + i);
                    }
                    if (period != Slots.NO_PERIOD) {
                        result.accept(new Group(period, Keys.read(by, row)), values);
                    }
                    return true;
                },
                "SELECT %1$s, %2$s FROM (%3$s) GROUP BY %1$s",
                Stream.concat(by.stream().map(Keys::of), Stream.of("slot")).collect(Collectors.joining(", ")),
                aggregates.stream()
                        .map(aggregate -> "CAST(" + aggregate + " AS DOUBLE)")
                        .collect(Collectors.joining(", ")),
                rows);
    }

    static List<DataFile> needed(Edition edition, Slots slots) {
        return edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(slots.span()))
                .toList();
    }
}
