package org.batchdeck.connector.store.internal.query;

import org.batchdeck.connector.store.internal.engine.Sql;

/**
 * A part of an attempt's life, as further columns: it lasts {@code seconds} between {@code since} and {@code until},
 * if it is {@code active} at all. One that is not lies at the attempt's end.
 */
enum Phase {
    RUN("SELECT *, began AS since, end_time AS until, run AS seconds, ran AS active, NOT is_open AS closes FROM (%s)"),

    /** A wait of unknown length lies at the attempt's end too. */
    WAIT("""
            SELECT *, CASE WHEN seconds > 0 THEN submit_time ELSE end_time END AS since,
                CASE WHEN seconds > 0 THEN submit_time + seconds ELSE end_time END AS until,
                coalesce(seconds > 0, true) AS active, NOT active AND NOT is_open AS closes
            FROM (SELECT *, CASE WHEN start_time IS NOT NULL OR NOT ran THEN began END - submit_time AS seconds
                FROM (%s))""");

    private final String columns;

    Phase(String columns) {
        this.columns = columns;
    }

    /** Also has {@code closes}: whether the moment {@code until} gives its group a row, even with no amount. */
    String of(String attempts) {
        return Sql.fill(columns, attempts);
    }
}
