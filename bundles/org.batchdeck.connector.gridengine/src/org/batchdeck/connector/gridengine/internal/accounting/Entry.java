package org.batchdeck.connector.gridengine.internal.accounting;

import java.time.Instant;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * What one line says, in whichever form it was written. Grid Engine's NONE is null.
 *
 * @param id with the task of an array, as in {@code 12.3}
 * @param category the requests, as options of qsub
 * @param parallelTask whether this is one process of a parallel job, and not the job
 */
record Entry(
        String id,
        @Nullable String name,
        Credentials credentials,
        @Nullable String host,
        int slots,
        @Nullable Instant submit,
        @Nullable Instant start,
        @Nullable Instant end,
        Ending ending,
        Use use,
        String category,
        @Nullable String jobClass,
        boolean parallelTask) {

    /** Each is 0 when it was not measured. */
    record Use(double cpuSeconds, long residentBytes, long virtualBytes) {}

    static String id(long number, long task) {
        if (number <= 0) {
            throw new BadValue("job_number " + number + " is not a job's number");
        }
        return task > 0 ? number + "." + task : Long.toString(number);
    }

    static @Nullable String word(String text) {
        return text.isEmpty() || text.equals("NONE") ? null : text;
    }

    /** A job that never reached a queue has UNKNOWN for it, and for the host. */
    static @Nullable String place(String text) {
        return text.equals("UNKNOWN") ? null : word(text);
    }

    /** Univa writes milliseconds, and Open Cluster Scheduler microseconds; after an upgrade one file has two units. */
    static @Nullable Instant time(String field, long number) {
        long perSecond = number >= 100_000_000_000_000L ? 1_000_000 : number >= 100_000_000_000L ? 1000 : 1;
        return Numbers.time(field, number / perSecond);
    }
}
