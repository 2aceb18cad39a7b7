package org.batchdeck.connector.store.internal.query;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.jspecify.annotations.Nullable;

/** The dimensions in SQL. A state is stored as its constant's name, and a bucket is its index. */
final class Keys {

    /** The columns that the files lack. */
    static final String BUCKETS = bucket(Dimension.SIZE, "nullif(cores, 0)") + " AS size_bucket, "
            + bucket(Dimension.DURATION, "coalesce(run_seconds, end_time - start_time)") + " AS duration_bucket";

    private Keys() {}

    static String of(Dimension dimension) {
        return switch (dimension) {
            case CLUSTER -> "cluster";
            case USER -> "user_name";
            case GROUP -> "group_name";
            case ACCOUNT -> "account";
            case QUEUE -> "queue";
            case QOS -> "qos";
            case STATE -> "state";
            case NAME -> "job_name";
            case TEMPLATE -> "template";
            case SIZE -> "size_bucket";
            case DURATION -> "duration_bucket";
        };
    }

    /** From a row that starts with these dimensions. */
    static List<@Nullable String> read(List<Dimension> by, ResultSet row) throws SQLException {
        List<@Nullable String> values = new ArrayList<>(by.size());
        for (Dimension dimension : by) {
            Object key = row.getObject(values.size() + 1);
            values.add(
                    key instanceof Number index
                            ? dimension.buckets().get(index.intValue()).label()
                            : (String) key);
        }
        return values;
    }

    static String areAmong(Map<Dimension, List<String>> among) {
        return among.entrySet().stream()
                .map(wanted -> isAmong(wanted.getKey(), wanted.getValue()))
                .reduce("true", (all, next) -> all + " AND " + next);
    }

    static String isAmong(Dimension dimension, List<String> values) {
        if (values.isEmpty()) {
            return "false";
        }
        return of(dimension) + " IN "
                + switch (dimension) {
                    case STATE ->
                        Dialect.texts(values.stream()
                                .map(word -> word.toUpperCase(Locale.ROOT).replace('-', '_'))
                                .toList());
                    case SIZE, DURATION ->
                        values.stream()
                                .map(label ->
                                        Integer.toString(dimension.buckets().indexOf(dimension.bucket(label))))
                                .collect(Collectors.joining(", ", "(", ")"));
                    default -> Dialect.texts(values);
                };
    }

    /** Unknown if the value is. */
    private static String bucket(Dimension dimension, String value) {
        return dimension.buckets().stream()
                .skip(1)
                .map(bucket -> Sql.fill("CAST(%s >= %s AS TINYINT)", value, bucket.least()))
                .collect(Collectors.joining(" + ", "(", ")"));
    }
}
