package org.batchdeck.connector.store.internal.recording;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/**
 * SQL for some gauges of a scope, by their numbers. Samples hold gauge 3 in the column {@code g3}, beside one {@code
 * weight}. Roll-ups hold it as four measures: {@code min3}, {@code max3}, the weighted {@code sum3} and {@code
 * weight3}.
 */
record Gauges(Recording recording, List<Integer> numbers) {
    /** The rows of some files as they would be stored now: with all columns, and with the weights that are known. */
    String stored(List<Piece> files) {
        Map<String, List<Piece>> alike = new LinkedHashMap<>();
        files.forEach(file ->
                alike.computeIfAbsent(columns(file), key -> new ArrayList<>()).add(file));
        return alike.entrySet().stream()
                .map(same -> Sql.fill("SELECT subject, time%s FROM %s", same.getKey(), recording.rows(same.getValue())))
                .collect(Collectors.joining(" UNION ALL "));
    }

    /** The rows of a time in some files of one shelf, as measures. */
    String measures(List<Piece> files, Span span) {
        String columns = files.getFirst().shelf().kind() == Kind.SAMPLES
                ? "subject, time"
                        + each(
                                ", g# AS min#, g# AS max#, g# * weight AS sum#, CASE WHEN g# IS NOT NULL THEN weight::DOUBLE END AS weight#")
                : "*";
        return Sql.fill(
                "SELECT %s FROM (%s) WHERE time >= %s AND time < %s", columns, stored(files), span.from(), span.to());
    }

    /** Measures added up by subject and by stretches of this length, or over the whole time. */
    String rolledUp(String measures, @Nullable Long step) {
        return Sql.fill(
                "SELECT subject, stretch AS time%s FROM (SELECT *, %s AS stretch FROM (%s)) GROUP BY subject, stretch",
                each(", min(min#) AS min#, max(max#) AS max#, sum(sum#) AS sum#, sum(weight#) AS weight#"),
                step == null ? "0" : Sql.fill("time - (time %% %1$s + %1$s) %% %1$s", step),
                measures);
    }

    private String columns(Piece file) {
        boolean raw = file.shelf().kind() == Kind.SAMPLES;
        StringBuilder columns = new StringBuilder();
        if (raw) {
            columns.append(
                    file.next() == null ? ", weight" : Sql.fill(", least(weight, %s - time) AS weight", file.next()));
        }
        for (int number : numbers) {
            for (String measure : raw ? List.of("g") : List.of("min", "max", "sum", "weight")) {
                columns.append(number < file.gauges() ? ", " : ", NULL::DOUBLE AS ")
                        .append(measure)
                        .append(number);
            }
        }
        return columns.toString();
    }

    private String each(String template) {
        return numbers.stream()
                .map(number -> template.replace("#", number.toString()))
                .collect(Collectors.joining());
    }
}
