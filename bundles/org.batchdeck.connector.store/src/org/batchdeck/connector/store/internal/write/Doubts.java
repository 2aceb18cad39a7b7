package org.batchdeck.connector.store.internal.write;

import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.text.Words;

/** Compares an import with what is held, for the two ways in which it could quietly make totals wrong. */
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
}
