package org.batchdeck.connector.store.internal.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.batchdeck.connector.Fault;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** A connection whose failures are faults. */
public final class Sql implements AutoCloseable {
    private final DuckDBConnection connection;

    /** Makes a value of the current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    Sql(DuckDBConnection connection) {
        this.connection = connection;
    }

    /** Fills in the {@code %s} of a statement. Unlike {@code %d}, that writes numbers alike in every locale. */
    public static String fill(String template, Object... parts) {
        return String.format(Locale.ROOT, template, parts);
    }

    /** The driver may put a line about its "pending query" before the real cause. */
    public static Fault fault(SQLException cause) {
        String reason = String.valueOf(cause.getMessage()).replaceFirst("^.*pending query result\\R(Error: )?", "");
        return Fault.failed("The store's database failed", new SQLException(reason, cause));
    }

    public void run(String template, Object... parts) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(fill(template, parts));
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    /** Makes a temporary table of a query's rows. */
    public void keep(String table, String template, Object... parts) {
        run("CREATE OR REPLACE TEMP TABLE %s AS %s", table, fill(template, parts));
    }

    public <T> List<T> rows(RowReader<T> reader, String template, Object... parts) {
        List<T> rows = new ArrayList<>();
        scan(row -> rows.add(reader.read(row)), template, parts);
        return rows;
    }

    /** Shows the reader each row, for as long as it answers true. */
    public void scan(RowReader<Boolean> reader, String template, Object... parts) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(fill(template, parts))) {
            boolean wanted = true;
            while (wanted && row.next()) {
                wanted = reader.read(row);
            }
        } catch (SQLException e) {
            throw fault(e);
        }
    }

    public long count(String template, Object... parts) {
        return rows(row -> row.getLong(1), "SELECT count(*) FROM " + template, parts)
                .getFirst();
    }

    /** The fast way into a temporary table. It is closed with the connection. */
    public DuckDBAppender appender(String table) throws SQLException {
        return connection.createAppender("temp", DuckDBConnection.DEFAULT_SCHEMA, table);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw fault(e);
        }
    }
}
