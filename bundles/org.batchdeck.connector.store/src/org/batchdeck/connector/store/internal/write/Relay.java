package org.batchdeck.connector.store.internal.write;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Appends attempts on a thread of its own, since that takes as long as reading them. For one caller at a time. */
final class Relay implements AutoCloseable {
    private static final int LOAD = 512;
    private static final int LOADS_UNDER_WAY = 6;

    private final Sql sql;
    private final String name;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().daemon().name("staging").factory());
    private final Deque<CompletableFuture<Void>> underWay = new ArrayDeque<>();
    private List<Attempt> load = new ArrayList<>();

    /** An appender belongs to the thread that made it, so only the worker touches this. */
    private @Nullable DuckDBAppender table;

    Relay(Sql sql, String table) {
        this.sql = sql;
        name = table;
    }

    /** @throws SQLException perhaps about an earlier attempt */
    void add(Attempt attempt) throws SQLException {
        load.add(attempt);
        if (load.size() == LOAD) {
            send(false);
        }
    }

    /** Returns once all are in the table. */
    void flush() throws SQLException {
        send(true);
    }

    /** Returns once the table is no longer touched. */
    @Override
    public void close() {
        worker.close();
    }

    private void send(boolean last) throws SQLException {
        List<Attempt> sent = load;
        load = new ArrayList<>();
        underWay.add(CompletableFuture.runAsync(() -> append(sent, last), worker));
        try {
            while (underWay.size() > (last ? 0 : LOADS_UNDER_WAY)) {
                underWay.remove().join();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getCause());
        }
    }

    private void append(List<Attempt> attempts, boolean last) {
        try {
            DuckDBAppender open = table == null ? sql.appender(name) : table;
            table = open;
            for (Attempt attempt : attempts) {
                JobColumn.append(attempt, open);
            }
            if (last) {
                open.flush();
            }
        } catch (SQLException e) {
            throw new CompletionException(e);
        }
    }
}
