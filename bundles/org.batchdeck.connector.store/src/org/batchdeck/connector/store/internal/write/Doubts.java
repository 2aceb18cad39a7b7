package org.batchdeck.connector.store.internal.write;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.text.Words;

/** Compares an import with what is held, for the ways in which it could quietly make totals wrong. */
record Doubts(Sql sql) {
    /** Zones differ by quarters of an hour, and by no more than this. */
    private static final long WIDEST_SHIFT = Duration.ofHours(26).toSeconds();

    private static final String BILLED = "user_name account queue cores gpus run_seconds";

    /**
     * Refuses a log that is held already with all its times shifted, since every job would then count twice. Only ids
     * that stand once on each side are judged, and a whole day is no shift: jobs that recur keep their ids.
     */
    void refuseAnotherTimeZone() {
        if (sql.count("held") == 0) {
            return;
        }
        String once = """
                (SELECT job_id, any_value(state) AS state, any_value(run_seconds) AS run,
                   any_value(coalesce(start_time, end_time)) AS moment
                 FROM %s GROUP BY job_id HAVING count(*) = 1 AND NOT bool_or(%s))""";
        sql.keep(
                "shifts",
                """
                SELECT abs(a.moment - b.moment) AS shift, a.state = b.state AND coalesce(a.run = b.run, true) AS alike
                FROM %s a JOIN %s b USING (job_id)""",
                Sql.fill(once, "incoming", Settlement.INTERRUPTED),
                Sql.fill(once, "held WHERE NOT overlap", Settlement.INTERRUPTED));
        long shifted = sql.count(
                "shifts WHERE alike AND shift %% 900 = 0 AND shift %% 86400 <> 0 AND shift <= %s", WIDEST_SHIFT);
        if (shifted * 2 > sql.count("shifts")) {
            throw Fault.badInput(
                    "The history already holds " + Words.count(shifted, "job")
                            + " of this log at shifted times, so they would count twice; name the time zone of the earlier import, or undo that one if its zone was wrong.");
        }
    }

    /** Attempts of this import whose records disagree, among themselves or with those held, on what is billed. */
    long disputed() {
        String columns = "job_id, start_time, " + BILLED.replace(" ", ", ");
        // By their hashes, since DuckDB cannot spill aggregates of text.
        String disagree = Stream.of(BILLED.split(" "))
                .map(column -> Sql.fill(
                        "min(%1$s) <> max(%1$s)",
                        "(CASE WHEN " + column + " IS NOT NULL THEN hash(" + column + ") END)"))
                .collect(Collectors.joining(" OR "));
        return sql.count("""
                (SELECT 1 FROM (
                   SELECT %1$s, true AS new FROM incoming SEMI JOIN contested USING (job_id)
                   UNION ALL SELECT %1$s, false FROM held WHERE NOT is_open)
                 WHERE start_time IS NOT NULL GROUP BY job_id, start_time HAVING bool_or(new) AND (%2$s))""", columns, disagree);
    }

    /** Refuses records that are other cuts of attempts which are held: one job never runs twice at the same time. */
    void refuseOtherCuts() {
        long cut = sql.count("""
        (SELECT DISTINCT job_id FROM incoming a JOIN held b USING (job_id)
         WHERE NOT b.overlap AND a.start_time <> b.start_time AND a.start_time < b.end_time AND b.start_time < a.end_time
           AND coalesce(a.user_name = b.user_name, true) AND (a.submit_time = b.submit_time OR a.end_time = b.end_time))""");
        if (cut > 0) {
            throw Fault.badInput(
                    "The history already holds " + Words.count(cut, "job")
                            + " of this log with another start, so they would count twice; sacct --truncate cuts times like that, so export without it.");
        }
    }

    /** Refuses a log that has the tasks of arrays under their own numbers where the history has them under the array's, or the reverse. */
    void refuseOtherIds(Edition edition) {
        Span reach = sql.rows(row -> Extent.read(row, 1), "SELECT %s FROM incoming", Extent.REACH)
                .getFirst();
        List<DataFile> near = edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(reach))
                .toList();
        if (near.isEmpty()) {
            return;
        }
        long renamed = sql.count(
                """
        (SELECT DISTINCT a.job_id
         FROM (SELECT %1$s FROM incoming ANTI JOIN held USING (job_id)) a
           JOIN (SELECT %1$s FROM %2$s ANTI JOIN incoming USING (job_id)) b USING (start_time, end_time)
         WHERE a.plain <> b.plain AND coalesce(a.user_name = b.user_name, true) AND coalesce(a.submit_time = b.submit_time, true)
           AND coalesce(a.job_name = b.job_name, true) AND coalesce(a.cores = b.cores, true) AND a.start_time < a.end_time)""",
                "job_id, NOT regexp_matches(job_id, '[_+]') AS plain, start_time, end_time, submit_time, user_name, job_name, cores",
                edition.records(near, false));
        if (renamed > 0) {
            throw Fault.badInput(
                    "The history already holds " + Words.count(renamed, "job")
                            + " of this log under other ids, so they would count twice; use sacct's JobID column throughout, not JobIDRaw.");
        }
    }
}
