package org.batchdeck.connector.store.internal.engine;

import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** A temporary table that takes rows of text, whole numbers, fractions and nulls. It spills to disk. */
public final class Staging {
    private final Sql sql;
    private final String table;
    private @Nullable DuckDBAppender appender;

    public Staging(Sql sql, String table, String columns) {
        this.sql = sql;
        this.table = table;
        sql.run("CREATE TEMP TABLE %s (%s)", table, columns);
    }

    public void add(@Nullable Object... values) {
        try {
            DuckDBAppender open = appender == null ? sql.appender(table) : appender;
            appender = open;
            open.beginRow();
            for (Object value : values) {
                switch (value) {
                    case null -> open.appendNull();
                    case Double number -> open.append(number.doubleValue());
                    case Long number -> open.append(number.longValue());
                    default -> open.append(value.toString());
                }
            }
            open.endRow();
        } catch (SQLException e) {
            throw Sql.fault(e);
        }
    }

    /** The table's name, once all rows so far are in it. */
    public String table() {
        try {
            if (appender != null) {
                appender.flush();
                appender.close();
                appender = null;
            }
            return table;
        } catch (SQLException e) {
            throw Sql.fault(e);
        }
    }
}
