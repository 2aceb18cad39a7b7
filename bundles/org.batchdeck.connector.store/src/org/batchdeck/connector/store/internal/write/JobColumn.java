package org.batchdeck.connector.store.internal.write;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Credentials;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * The columns of the job table that a record itself gives. The files have two more: {@code is_job}, and
 * {@code sources}, which is null in a row that was merged from several records.
 */
public enum JobColumn {
    JOB_ID("VARCHAR"),
    JOB_NAME("VARCHAR"),
    STATE("VARCHAR"),
    ROLE("VARCHAR"),
    IS_OPEN("BOOLEAN"),
    USER_NAME("VARCHAR"),
    GROUP_NAME("VARCHAR"),
    ACCOUNT("VARCHAR"),
    QUEUE("VARCHAR"),
    QOS("VARCHAR"),
    CORES("INTEGER"),
    NODES("INTEGER"),
    GPUS("INTEGER"),
    MEMORY_BYTES("BIGINT"),
    REQUESTED_CORES("INTEGER"),
    SUBMIT_TIME("BIGINT"),
    ELIGIBLE_TIME("BIGINT"),
    START_TIME("BIGINT"),
    END_TIME("BIGINT"),
    RUN_SECONDS("BIGINT"),
    LIMIT_SECONDS("BIGINT"),
    CPU_SECONDS("DOUBLE"),
    PEAK_MEMORY_BYTES("BIGINT"),
    EXIT_CODE("VARCHAR"),
    BACKFILLED("BOOLEAN"),
    HOSTS("VARCHAR"),
    TEMPLATE("VARCHAR"),
    REQUESTED_QOS("VARCHAR"),
    GPU_USE("DOUBLE"),
    BILLING("BIGINT");

    public static final String RECORD = each(JobColumn::id);
    static final String STORED = RECORD + ", is_job, sources";
    static final String DEFINITIONS = each(column -> column.id() + " " + column.type);

    private final String type;

    JobColumn(String type) {
        this.type = type;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    static String each(Function<JobColumn, String> sql) {
        return Arrays.stream(values()).map(sql).collect(Collectors.joining(", "));
    }

    /** Refuses a history whose files lack a column. No writer adds to such a one, so one file speaks for all. */
    public static void requireAll(Sql sql, Edition edition) {
        List<DataFile> files = edition.manifest().files();
        if (!files.isEmpty()) {
            List<String> found = sql.rows(
                    row -> row.getString(1),
                    "DESCRIBE SELECT * FROM %s",
                    edition.records(List.of(files.getLast()), false));
            if (!Arrays.stream(values()).map(JobColumn::id).allMatch(found::contains)) {
                throw Fault.failed(
                        edition.folder().path()
                                + " was written by an earlier Batchdeck, with other columns; move it away, and import or collect the history again.");
            }
        }
    }

    /** Adds a row with the columns in their order. */
    static void append(Attempt attempt, DuckDBAppender table) throws SQLException {
        Credentials owner = attempt.credentials();
        Resources held = attempt.allocated();
        JobTimes times = attempt.times();
        Attempt.Outcome outcome = attempt.outcome();
        table.beginRow().append(attempt.id()).append(attempt.name());
        table.append(attempt.state().name())
                .append(attempt.role().name())
                .append(!attempt.state().ended());
        table.append(owner.user()).append(owner.group()).append(owner.account());
        table.append(owner.queue()).append(owner.qos());
        table.append(held.cores()).append(held.nodes()).append(held.gpus()).append(held.memoryBytes());
        table.append(attempt.requestedCores());
        table.append(seconds(times.submit())).append(seconds(times.eligible()));
        table.append(seconds(times.start())).append(seconds(times.end()));
        table.append(times.runSeconds()).append(times.limitSeconds());
        table.append(outcome.cpuSeconds()).append(outcome.peakMemoryBytes());
        table.append(outcome.exitCode()).append(outcome.backfilled());
        table.append(attempt.hosts()).append(attempt.template()).append(attempt.requestedQos());
        table.append(outcome.gpuUse()).append(attempt.billing()).endRow();
    }

    /** A row that starts with the columns of {@link #RECORD}. */
    public static Attempt read(ResultSet row) throws SQLException {
        return new Attempt(
                row.getString(JOB_ID.place()),
                JOB_NAME.in(row, String.class),
                JobState.valueOf(row.getString(STATE.place())),
                Attempt.Role.valueOf(row.getString(ROLE.place())),
                new Credentials(
                        USER_NAME.shared(row),
                        GROUP_NAME.shared(row),
                        ACCOUNT.shared(row),
                        QUEUE.shared(row),
                        QOS.shared(row)),
                new Resources(
                        CORES.in(row, Integer.class),
                        NODES.in(row, Integer.class),
                        GPUS.in(row, Integer.class),
                        MEMORY_BYTES.in(row, Long.class)),
                REQUESTED_CORES.in(row, Integer.class),
                new JobTimes(
                        SUBMIT_TIME.time(row),
                        ELIGIBLE_TIME.time(row),
                        START_TIME.time(row),
                        END_TIME.time(row),
                        RUN_SECONDS.in(row, Long.class),
                        LIMIT_SECONDS.in(row, Long.class)),
                new Attempt.Outcome(
                        CPU_SECONDS.in(row, Double.class),
                        PEAK_MEMORY_BYTES.in(row, Long.class),
                        EXIT_CODE.shared(row),
                        BACKFILLED.in(row, Boolean.class),
                        GPU_USE.in(row, Double.class)),
                HOSTS.in(row, String.class),
                TEMPLATE.shared(row),
                REQUESTED_QOS.shared(row),
                BILLING.in(row, Long.class));
    }

    private int place() {
        return ordinal() + 1;
    }

    private <T> @Nullable T in(ResultSet row, Class<T> as) throws SQLException {
        return as.cast(row.getObject(place()));
    }

    /** Few names stand in many rows. */
    private @Nullable String shared(ResultSet row) throws SQLException {
        String name = in(row, String.class);
        return name == null ? null : name.intern();
    }

    private @Nullable Instant time(ResultSet row) throws SQLException {
        Long seconds = in(row, Long.class);
        return seconds == null ? null : Instant.ofEpochSecond(seconds);
    }

    private static @Nullable Long seconds(@Nullable Instant time) {
        return time == null ? null : time.getEpochSecond();
    }
}
