package org.batchdeck.connector.store.internal.query;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.write.JobColumn;
import org.jspecify.annotations.Nullable;

/** Runs formulas over the files that some windows need. */
record Tally(Engine engine, List<Dimension> by, Map<Dimension, List<String>> among) {
    /** A value per formula for each group that has an attempt. */
    Map<Group, List<@Nullable Number>> of(List<Formula> formulas, List<Edition> editions, List<Window> windows) {
        List<String> sources = new ArrayList<>();
        for (Edition edition : editions) {
            List<DataFile> files = needed(edition, windows);
            if (!files.isEmpty()) {
                sources.add(Sql.fill(
                        "SELECT *, %s AS cluster FROM %s",
                        Dialect.text(edition.folder().cluster()), edition.rows(files)));
            }
        }
        if (sources.isEmpty()) {
            return Map.of();
        }
        Slices.Reach reach = formulas.stream()
                .map(Formula::reach)
                .max(Comparator.naturalOrder())
                .orElse(Slices.Reach.END);
        List<String> keys =
                Stream.concat(Stream.of("period"), by.stream().map(Keys::of)).toList();
        Map<Group, List<@Nullable Number>> tally = new HashMap<>();
        try (Sql sql = engine.connect()) {
            editions.forEach(edition -> JobColumn.requireAll(sql, edition));
            sql.rows(
                            row -> entry(row, formulas.size()),
                            "SELECT %s FROM (%s) GROUP BY %s",
                            Stream.concat(keys.stream(), formulas.stream().map(Formula::sql))
                                    .collect(Collectors.joining(", ")),
                            Slices.of(
                                    Sql.fill(
                                            "SELECT * FROM (%s) WHERE %s",
                                            String.join(" UNION ALL ", sources), Keys.areAmong(among)),
                                    windows,
                                    reach),
                            String.join(", ", keys))
                    .forEach(entry -> tally.put(entry.getKey(), entry.getValue()));
        }
        editions.forEach(edition -> edition.requirePresent(needed(edition, windows)));
        return tally;
    }

    private Map.Entry<Group, List<@Nullable Number>> entry(ResultSet row, int formulas) throws SQLException {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 0; i < by.size(); i++) {
            values.add(Keys.read(by.get(i), row, 2 + i));
        }
        List<@Nullable Number> numbers = new ArrayList<>();
        for (int i = 0; i < formulas; i++) {
            numbers.add((Number) row.getObject(2 + by.size() + i));
        }
        return Map.entry(new Group(row.getInt(1), values), numbers);
    }

    private static List<DataFile> needed(Edition edition, List<Window> windows) {
        Span span = windows.stream().map(Window::span).reduce(Span.NEVER, Span::hull);
        return edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(span))
                .toList();
    }
}
