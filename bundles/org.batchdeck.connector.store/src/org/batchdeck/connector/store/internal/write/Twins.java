package org.batchdeck.connector.store.internal.write;

import org.batchdeck.connector.store.internal.engine.Sql;

/**
 * Decides which records tell of the same attempt. A record is known by the best {@code mark} that it has: its start,
 * else its end, its submit time or its run time. One with a lesser mark takes that of a fuller record that it agrees
 * with, so that logs with different columns still overlap.
 */
final class Twins {
    /** The columns of {@code records} that are equal among twins. */
    static final String KEY = "job_id, detail, mark, cut";

    private static final int BY_START = 4;

    private final Sql sql;

    Twins(Sql sql) {
        this.sql = sql;
    }

    /** Makes the table {@code records} of these rows, with their {@link #KEY}. */
    void identify(String rows) {
        // Without a start, only "cut" tells a requeued attempt from the one that followed it.
        sql.keep("records", """
                SELECT *,
                  CASE WHEN NOT is_open THEN end_time END AS final_end,
                  CASE WHEN NOT is_open THEN run_seconds END AS final_run,
                  CASE WHEN start_time IS NOT NULL THEN 4 WHEN final_end IS NOT NULL THEN 3
                    WHEN submit_time IS NOT NULL THEN 2 WHEN final_run IS NOT NULL THEN 1 ELSE 0 END AS detail,
                  coalesce(start_time, final_end, submit_time, final_run, 0) AS mark,
                  start_time IS NULL AND %s AS cut
                FROM %s""", Settlement.INTERRUPTED, rows);
        sql.rows(
                        row -> row.getInt(1),
                        "SELECT DISTINCT detail FROM records WHERE detail < %s ORDER BY 1 DESC",
                        BY_START)
                .forEach(this::joinFuller);
    }

    /** Twins contradict each other in nothing, and share a time unless the lesser has none at all. */
    private void joinFuller(int detail) {
        sql.run("""
                UPDATE records SET detail = twin.new_detail, mark = twin.new_mark, cut = twin.new_cut
                FROM (
                  WITH seen AS (
                    SELECT %1$s, max(user_name) AS owner, max(submit_time) AS submitted, max(start_time) AS started,
                      max(final_end) AS ended, max(final_run) AS ran, bool_and(is_open) AS still_open,
                      bool_or(%2$s) AS interrupted
                    FROM records WHERE job_id IN (SELECT job_id FROM records WHERE detail = %3$s) GROUP BY %1$s)
                  SELECT a.job_id AS id, a.mark AS old_mark, a.cut AS old_cut,
                    b.detail AS new_detail, b.mark AS new_mark, b.cut AS new_cut
                  FROM seen a JOIN seen b USING (job_id)
                  WHERE a.detail = %3$s AND b.detail > %3$s
                    AND coalesce(a.owner = b.owner, true) AND coalesce(a.submitted = b.submitted, true)
                    AND coalesce(a.ended = b.ended, true) AND coalesce(a.ran = b.ran, true)
                    AND coalesce(a.ended >= b.started, true)
                    AND (a.ended = b.ended OR a.interrupted = b.interrupted
                      AND (a.submitted = b.submitted OR a.detail < 2 AND NOT a.still_open AND NOT b.still_open))
                  QUALIFY row_number() OVER (
                    PARTITION BY a.job_id, a.mark, a.cut
                    ORDER BY a.interrupted = b.interrupted DESC, b.detail DESC, b.mark DESC, b.cut) = 1) AS twin
                WHERE job_id = twin.id AND detail = %3$s AND mark = twin.old_mark AND cut = twin.old_cut""", KEY, Settlement.INTERRUPTED, detail);
    }
}
