package org.batchdeck.connector.store.internal.query;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/** Builds the query that has a row for each attempt and each window that it meets, saying how much falls there. */
final class Slices {
    /** How far back from its end an attempt matters to a metric. The shorter, the fewer slices. */
    enum Reach {
        END("end_time", "ends_here"),
        RUN("began", "ends_here OR runs_here"),
        WAIT("least(coalesce(submit_time, began), began)", "ends_here OR runs_here OR waits_here");

        private final String from;
        private final String matters;

        Reach(String from, String matters) {
            this.from = from;
            this.matters = matters;
        }
    }

    private Slices() {}

    /** @param windows ascending and apart; the one window {@link Span#ALWAYS} takes in attempts with no end too */
    static String of(String attempts, List<Window> windows, Reach reach) {
        String timed = timed(attempts);
        String slices =
                windows.getFirst().span().equals(Span.ALWAYS) ? whole(timed) : cut(paired(timed, windows, reach));
        return Sql.fill("SELECT *, ends_here AND is_job AS counted FROM (%s) WHERE %s", slices, reach.matters);
    }

    /** An attempt that has a run time but no start did run: its log lacks the column. */
    private static String timed(String attempts) {
        return Sql.fill(
                """
                SELECT *, CASE WHEN start_time IS NOT NULL OR NOT ran THEN began END AS waited_until
                FROM (
                  SELECT *, start_time IS NOT NULL OR coalesce(run_seconds > 0, true) AS ran,
                    %s AS run, %s AS wait, %s AS began
                  FROM (%s))""",
                Dialect.atLeast("coalesce(run_seconds, end_time - start_time)", "0"),
                Dialect.atLeast("start_time - submit_time", "0"),
                Dialect.atMost("coalesce(start_time, end_time - run_seconds, end_time)", "end_time"),
                attempts);
    }

    private static String whole(String attempts) {
        return Sql.fill("""
                SELECT *, 0 AS period, true AS ends_here, ran AS runs_here, run AS run_here,
                  coalesce(waited_until > submit_time, true) AS waits_here, waited_until - submit_time AS pending_here
                FROM (%s)""", attempts);
    }

    /** The run time is cut at whole seconds from the attempt's beginning, so its slices add up exactly. */
    private static String cut(String pairs) {
        return Sql.fill(
                """
                SELECT *, end_time >= lo AND end_time < hi AND NOT is_open AS ends_here,
                  ran AND began < hi AND (end_time > lo OR began = lo) AS runs_here,
                  CASE WHEN began >= lo AND end_time <= hi THEN run ELSE %s - %s END AS run_here,
                  CASE WHEN submit_time IS NULL OR waited_until IS NULL THEN end_time >= lo AND end_time < hi
                    ELSE submit_time < waited_until AND submit_time < hi AND waited_until > lo END AS waits_here,
                  %s - %s AS pending_here
                FROM (%s)""",
                runUntil("least(end_time, hi)"),
                runUntil("greatest(began, lo)"),
                Dialect.atMost("waited_until", "hi"),
                Dialect.atLeast("submit_time", "lo"),
                pairs);
    }

    private static String runUntil(String moment) {
        return Dialect.quotient("run * (" + moment + " - began)", "end_time - began");
    }

    /**
     * A join on ranges would compare every attempt with every window. Instead both are listed under the cells of an
     * even grid that they touch, and a pair is kept in the first cell that the two share.
     */
    private static String paired(String attempts, List<Window> windows, Reach reach) {
        long from = windows.getFirst().span().from();
        long to = windows.getLast().span().to();
        String near = Sql.fill("SELECT * FROM (%s) WHERE end_time >= %s AND %s < %s", attempts, from, reach.from, to);
        if (windows.size() == 1) {
            return Sql.fill(
                    "SELECT *, %s AS period, %s AS lo, %s AS hi FROM (%s)",
                    windows.getFirst().period(), from, to, near);
        }
        String width = Long.toString(Math.ceilDiv(to - from, windows.size()));
        UnaryOperator<String> cell = moment -> Dialect.quotient(Sql.fill("%s - (%s)", moment, from), width);
        String table = Dialect.numbers(Map.of(
                "period", windows.stream().map(window -> (long) window.period()).toList(),
                "lo", windows.stream().map(window -> window.span().from()).toList(),
                "hi", windows.stream().map(window -> window.span().to()).toList()));
        return Sql.fill(
                "SELECT * FROM (%s) a JOIN (%s) w USING (cell) WHERE cell = %s",
                Dialect.repeated(
                        near,
                        cell.apply(Sql.fill("greatest(%s, %s)", reach.from, from)),
                        cell.apply(Sql.fill("least(end_time, %s)", to - 1)),
                        "cell"),
                Dialect.repeated(table, cell.apply("lo"), cell.apply("hi - 1"), "cell"),
                cell.apply("greatest(" + reach.from + ", lo)"));
    }
}
