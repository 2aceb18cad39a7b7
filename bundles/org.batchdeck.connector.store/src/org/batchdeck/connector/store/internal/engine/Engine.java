package org.batchdeck.connector.store.internal.engine;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** One in-memory DuckDB, started when it is first needed. As a service, it gives a process one limit on memory. */
@Component(service = Engine.class)
public final class Engine implements AutoCloseable {
    private static final String MEMORY_LIMIT = "400MiB";

    /** Each thread needs a share of the memory, which a login node's hundred would not get. */
    private static final int MOST_THREADS = 4;

    private final SpillFolder spill;
    private @Nullable DuckDBConnection database;

    @Activate
    public Engine(@Reference Home home) {
        this(home.root().toAbsolutePath());
    }

    /** @param scratch where a folder is made for what does not fit in memory */
    public Engine(Path scratch) {
        spill = new SpillFolder(scratch);
    }

    /** A connection with its own temporary tables, for one thread. */
    public synchronized Sql connect() {
        try {
            if (database == null) {
                spill.removeAbandoned();
                database = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings());
            }
            return new Sql(database.duplicate());
        } catch (SQLException | LinkageError e) {
            throw Fault.failed("The store's database cannot be started", e);
        }
    }

    @Deactivate
    @Override
    public synchronized void close() {
        if (database != null) {
            new Sql(database).close();
            database = null;
        }
    }

    private Properties settings() {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "memory_limit", MEMORY_LIMIT,
                "threads",
                        Integer.toString(
                                Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors())),
                "temp_directory", spill.path().toString(),
                "autoinstall_known_extensions", "false",
                "autoload_known_extensions", "false",
                "enable_external_file_cache", "false",
                "preserve_insertion_order", "false"));
        return settings;
    }
}
