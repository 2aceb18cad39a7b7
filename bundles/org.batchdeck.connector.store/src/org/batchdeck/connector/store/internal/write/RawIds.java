package org.batchdeck.connector.store.internal.write;

import java.util.List;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;

/**
 * An import may have the tasks of arrays under their own numbers, as sacct's JobIDRaw gives them. The collector cannot
 * refuse its records as an import can, so it gives them the ids that are held, and each task counts once.
 */
record RawIds(Sql sql, Edition edition) {
    private static final String ALIKE = "start_time, end_time, user_name, cores";
    private static final String TASK = "regexp_matches(job_id, '[_+]')";

    /** Tasks that ran for the very same time cannot be told apart, and so are paired in order. */
    void adopt() {
        String tasks = "staged WHERE NOT is_open AND start_time < end_time AND " + TASK;
        if (sql.count(tasks) == 0) {
            return;
        }
        Span reach = sql.rows(row -> Extent.read(row, 1), "SELECT %s FROM %s", Extent.REACH, tasks)
                .getFirst();
        List<DataFile> near = edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(reach))
                .toList();
        if (near.isEmpty()) {
            return;
        }
        sql.run("""
   UPDATE staged SET job_id = pairs.raw FROM (
     WITH stored AS (SELECT job_id, submit_time, job_name, %1$s FROM %2$s WHERE NOT is_open AND end_time IN (SELECT end_time FROM %3$s)),
     a AS (SELECT *, dense_rank() OVER (PARTITION BY %1$s ORDER BY job_id) AS place
       FROM (SELECT job_id, submit_time, job_name, %1$s FROM %3$s) ANTI JOIN stored USING (job_id)),
     b AS (SELECT *, dense_rank() OVER (PARTITION BY %1$s ORDER BY job_id) AS place
       FROM (SELECT * FROM stored WHERE NOT %4$s) ANTI JOIN staged USING (job_id))
     SELECT a.job_id AS task, start_time AS began, b.job_id AS raw FROM a JOIN b USING (start_time, end_time, place)
     WHERE coalesce(a.user_name = b.user_name, true) AND coalesce(a.cores = b.cores, true)
       AND coalesce(a.submit_time = b.submit_time, true) AND coalesce(a.job_name = b.job_name, true)) AS pairs
   WHERE job_id = pairs.task AND start_time = pairs.began""", ALIKE, edition.records(near, false), tasks, TASK);
    }
}
