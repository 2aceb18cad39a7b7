package org.batchdeck.connector.store.internal.write;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Span;

/** The spans of a {@link DataFile}, each as a pair of aggregates over rows. */
final class Extent {
    static final String REACH = Sql.fill("""
            min(coalesce(least(submit_time, start_time, end_time, end_time - run_seconds), %s)),
            max(coalesce(greatest(submit_time, start_time, end_time) + 1, %s))""", Span.ALWAYS.from(), Span.ALWAYS.to());

    static final String ACTIVITY = """
            min(least(coalesce(start_time, end_time - run_seconds), end_time)),
            max(coalesce(end_time, start_time)) + 1""";

    static final String DAYS =
            "coalesce(bit_or(CAST(1 AS BIGINT) << (day(DATE '1970-01-01' + CAST(floor(end_time / 86400) AS INTEGER)) - 1)), 0)";

    private Extent() {}

    static Span read(ResultSet row, int column) throws SQLException {
        return row.getObject(column) == null ? Span.NEVER : new Span(row.getLong(column), row.getLong(column + 1));
    }
}
