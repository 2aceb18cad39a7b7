package org.batchdeck.connector.store.internal.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.engine.Staging;
import org.jspecify.annotations.Nullable;

/** The new samples of one scope, in a table for each family of gauges. */
final class SampleIntake {
    private final Sql sql;
    private final Scope scope;
    private final Map<String, Integer> numbers = new LinkedHashMap<>();
    private final List<Staging> families = new ArrayList<>();

    SampleIntake(Sql sql, Scope scope, List<String> gauges) {
        this.sql = sql;
        this.scope = scope;
        addFamily();
        gauges.forEach(this::number);
    }

    void add(long time, Sample sample) {
        Map<Integer, @Nullable Object[]> rows = new HashMap<>();
        rows.put(0, row(sample.subject(), time));
        sample.values().forEach((gauge, value) -> {
            // What is not a finite number is unknown, and would spoil every mean that it entered.
            if (Double.isFinite(value)) {
                int number = number(gauge);
                @Nullable
                Object[] row = rows.computeIfAbsent(number / Family.MOST, family -> row(sample.subject(), time));
                row[2 + number % Family.MOST] = value;
            }
        });
        rows.forEach((family, row) -> families.get(family).add(row));
    }

    List<String> gauges() {
        return List.copyOf(numbers.keySet());
    }

    /** @param weights a table of each time's weight */
    void file(String weights, Shelving shelving) {
        for (Family family : Family.of(scope, numbers.size())) {
            String table = families.get(family.first() / Family.MOST).table();
            String rows = Sql.fill(
                    "(SELECT subject, time, weight%s FROM %s JOIN %s USING (time))",
                    columns(Family.numbers(family.end()).stream(), ""), table, weights);
            shelving.add(family.shelf(Kind.SAMPLES), rows, family.end());
            sql.run("DROP TABLE %s", table);
        }
    }

    private int number(String gauge) {
        Integer known = numbers.get(gauge);
        if (known != null) {
            return known;
        }
        int number = numbers.size();
        if (number == families.size() * Family.MOST) {
            addFamily();
        }
        numbers.put(gauge, number);
        return number;
    }

    private void addFamily() {
        int first = families.size() * Family.MOST;
        families.add(new Staging(
                sql,
                "samples_" + scope + first,
                "subject VARCHAR, time BIGINT"
                        + columns(IntStream.range(first, first + Family.MOST).boxed(), " DOUBLE")));
    }

    private static @Nullable Object[] row(String subject, long time) {
        return Arrays.copyOf(new Object[] {subject, time}, 2 + Family.MOST);
    }

    private static String columns(Stream<Integer> numbers, String suffix) {
        return numbers.map(number -> ", g" + number + suffix).collect(Collectors.joining());
    }
}
