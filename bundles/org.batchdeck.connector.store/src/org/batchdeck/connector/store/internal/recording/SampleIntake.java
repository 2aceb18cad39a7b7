package org.batchdeck.connector.store.internal.recording;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.batchdeck.connector.recording.Sample;
import org.batchdeck.connector.recording.Scope;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.jspecify.annotations.Nullable;

/** The new samples of one scope. */
final class SampleIntake {
    private final Sql sql;
    private final Staging staged;
    private final Map<String, Integer> numbers = new LinkedHashMap<>();

    SampleIntake(Sql sql, Scope scope, List<String> gauges) {
        this.sql = sql;
        gauges.forEach(gauge -> numbers.put(gauge, numbers.size()));
        staged = new Staging(
                sql,
                "samples_" + scope,
                numbers.values().stream()
                        .map(number -> ", g" + number + " DOUBLE")
                        .collect(Collectors.joining("", "subject VARCHAR, time BIGINT", "")));
    }

    void add(long time, Sample sample) {
        for (String gauge : sample.values().keySet()) {
            if (!numbers.containsKey(gauge)) {
                sql.run("ALTER TABLE %s ADD COLUMN g%s DOUBLE", staged.table(), numbers.size());
                numbers.put(gauge, numbers.size());
            }
        }
        @Nullable Object[] row = new Object[2 + numbers.size()];
        row[0] = sample.subject();
        row[1] = time;
        sample.values().forEach((gauge, value) -> {
            // What is not a finite number is unknown, and would spoil every mean that it entered.
            if (Double.isFinite(value)) {
                row[2 + Objects.requireNonNull(numbers.get(gauge))] = value;
            }
        });
        staged.add(row);
    }

    List<String> gauges() {
        return List.copyOf(numbers.keySet());
    }

    /** @param weights a table of each time's weight */
    String rows(String weights) {
        return Sql.fill(
                "(SELECT subject, time, weight, staged.* EXCLUDE (subject, time) FROM %s AS staged JOIN %s USING (time))",
                staged.table(), weights);
    }

    /** Frees the memory for the roll-ups. */
    void discard() {
        sql.run("DROP TABLE %s", staged.table());
    }
}
