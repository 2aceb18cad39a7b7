package org.batchdeck.connector.store.internal.recording;

import java.nio.file.Path;
import java.time.Duration;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;

/** What a file of the recordings holds, and how it is laid out. Times are milliseconds since the epoch. */
public enum Kind {
    /** A scope's samples: a row for each subject and observation, and a column for each gauge. */
    SAMPLES("time // 3600000, subject, time", 32_768),
    /** A scope's samples rolled up by hour. */
    HOURS("time // (14 * 86400000::BIGINT), subject, time", 4096),
    /** A scope's samples rolled up by day, in UTC. */
    DAYS("time // (64 * 86400000::BIGINT), subject, time", 4096),
    /** When each observation was made, how long it lasts, and which parts it read. */
    OBSERVATIONS("time", 32_768),
    /** The things of a part that appeared, changed or went. */
    CHANGES("time, key", 16_384),
    /** All things of a part at one moment. */
    STATE("", 16_384);

    private final String order;
    private final int groupRows;

    /**
     * A query skips the row groups that it does not need. Sorting by a block of time, and within that by subject,
     * serves both the question about one subject's year and that about everyone's hour.
     */
    Kind(String order, int groupRows) {
        this.order = order;
        this.groupRows = groupRows;
    }

    /** The statement that writes a query's rows to a file, sorted or else in the order that they have. */
    String copy(String rows, boolean sort, Path file) {
        return Sql.fill(
                """
                COPY (SELECT * FROM (%s) %s) TO %s
                (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE %s, PRESERVE_ORDER %s)""",
                rows,
                sort && !order.isEmpty() ? "ORDER BY " + order : "",
                Dialect.text(file.toString()),
                groupRows,
                !sort);
    }

    /** The length of time that one row of gauges covers. */
    long grain() {
        return switch (this) {
            case DAYS -> Duration.ofDays(1).toMillis();
            case HOURS -> Duration.ofHours(1).toMillis();
            default -> 1;
        };
    }

    /** What a roll-up is made from. */
    Kind finer() {
        return this == DAYS ? HOURS : SAMPLES;
    }

    /** The start of the grain that holds a time. */
    long floor(long time) {
        return Math.floorDiv(time, grain()) * grain();
    }

    /** How many rows can be sorted well within the engine's memory. */
    long sortable(int gauges) {
        return switch (this) {
            case SAMPLES -> 12_000_000 / (gauges + 6);
            case HOURS, DAYS -> 12_000_000 / (4 * gauges + 5);
            case OBSERVATIONS -> 500_000;
            case CHANGES -> 50_000;
            case STATE -> 0;
        };
    }

    /**
     * A file is full at this many times what can be sorted. That bounds what a commit may have to rewrite, and the row
     * groups that a question must pass over to find the hours at its edges.
     */
    int joined() {
        return this == HOURS ? 3 : 12;
    }
}
