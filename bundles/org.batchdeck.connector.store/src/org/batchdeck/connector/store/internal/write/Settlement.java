package org.batchdeck.connector.store.internal.write;

import java.time.Duration;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/**
 * Turns the records of the contested ids into the rows {@code revised}. The result depends only on which records
 * there are, never on the order or the portions that they came in: that is what makes undoing an import exact.
 */
final class Settlement {
    /** Seconds within which the same id and user must follow a lost attempt to be the same job. */
    static final long RERUN_WITHIN = Duration.ofDays(1).toSeconds();

    /** Whether an attempt counts as the job, as far as it can tell alone. */
    static final String STANDS_FOR_JOB = "(role = 'JOB' AND NOT is_open)";

    private static final String LOST = "state IN ('NODE_FAIL', 'PREEMPTED')";

    /** Whether the job may have gone on after this attempt. */
    static final String INTERRUPTED = "(role = 'REQUEUED' OR " + LOST + ")";

    /** Ids that are settled at a time. DuckDB cannot spill aggregates of text and lists, so this bounds their memory. */
    private static final int LOT = 40_000;

    private final Sql sql;

    Settlement(Sql sql) {
        this.sql = sql;
    }

    void settle(int withdrawn) {
        sql.keep("lots", "SELECT job_id, (row_number() OVER (ORDER BY job_id) - 1) // %s AS lot FROM contested", LOT);
        long lots = Math.ceilDiv(sql.count("lots"), LOT);
        for (long lot = 0; lot < lots; lot++) {
            sql.keep("lot", "SELECT job_id FROM lots WHERE lot = %s", lot);
            gatherOriginals(withdrawn);
            sql.keep("shared", "SELECT job_id FROM originals GROUP BY job_id HAVING count(*) > 1");
            sql.run(
                    "INSERT INTO revised SELECT %s, %s, sources, false FROM originals ANTI JOIN shared USING (job_id)",
                    JobColumn.RECORD, STANDS_FOR_JOB);
            if (sql.count("shared") > 0) {
                new Twins(sql).identify("originals SEMI JOIN shared USING (job_id)");
                merge();
                countJobs();
            }
        }
    }

    /** Equal records become one with several sources, so the same log twice takes no more room than once. */
    private void gatherOriginals(int withdrawn) {
        sql.keep("originals", """
                SELECT %1$s,
                  CASE WHEN max(source) IS NULL OR list_contains(any_value(sources), max(source))
                    THEN any_value(sources) ELSE list_append(any_value(sources), max(source)) END AS sources
                FROM (
                  SELECT %1$s, list_filter(sources, lambda s: s <> %2$s) AS sources, NULL AS source
                  FROM held SEMI JOIN lot USING (job_id) WHERE sources <> [%2$s]
                  UNION ALL
                  SELECT %1$s, NULL, source FROM incoming SEMI JOIN lot USING (job_id))
                GROUP BY %1$s""", JobColumn.RECORD, withdrawn);
    }

    /** Makes one row of each attempt's records, and keeps those as the overlap if there are several. */
    private void merge() {
        sql.keep("twins", """
                SELECT %1$s, bool_and(is_open) AS still_open FROM records GROUP BY %1$s HAVING count(*) > 1""", Twins.KEY);
        sql.keep("attempts", """
                SELECT %1$s, sources FROM records ANTI JOIN twins USING (%2$s)
                UNION ALL
                SELECT %3$s, NULL FROM records JOIN twins USING (%2$s) WHERE is_open = still_open GROUP BY %2$s""", JobColumn.RECORD, Twins.KEY, JobColumn.each(Settlement::merged));
        sql.run(
                "INSERT INTO revised SELECT %s, false, sources, true FROM records SEMI JOIN twins USING (%s)",
                JobColumn.RECORD, Twins.KEY);
    }

    /**
     * Known beats unknown. How the attempt went is taken from the record that ends last; among those, from the one
     * that knows of a requeue, a failure or a suspension. Otherwise the larger value wins, just to be definite.
     */
    private static String merged(JobColumn column) {
        String end = "coalesce(end_time, " + Span.ALWAYS.from() + ")";
        return switch (column) {
            case JOB_ID -> column.id();
            case STATE, ROLE ->
                Sql.fill("arg_max(%s, (%s, role <> 'JOB', state <> 'COMPLETED', role, state))", column.id(), end);
            case RUN_SECONDS -> Sql.fill("arg_max(run_seconds, (%s, -run_seconds))", end);
            default -> "max(" + column.id() + ")";
        };
    }

    /** A lost attempt is not the job if a later one was in the queue within a day. */
    private void countJobs() {
        sql.run("""
                INSERT INTO revised
                WITH placed AS (
                  SELECT rowid AS attempt, job_id, user_name, submit_time, end_time, %2$s AS lost, %3$s AS interrupted,
                    coalesce(start_time, end_time, submit_time) AS moment
                  FROM attempts),
                followed AS (
                  SELECT a.attempt FROM placed a JOIN placed b USING (job_id)
                  WHERE a.lost AND coalesce(a.user_name = b.user_name, true) AND CASE
                    WHEN a.moment <> b.moment THEN a.moment < b.moment
                      AND coalesce(b.submit_time, b.moment) <= coalesce(a.end_time, a.moment) + %4$s
                    ELSE NOT b.interrupted END)
                SELECT %1$s, %5$s AND rowid NOT IN (SELECT attempt FROM followed), sources, false FROM attempts""", JobColumn.RECORD, LOST, INTERRUPTED, RERUN_WITHIN, STANDS_FOR_JOB);
    }
}
