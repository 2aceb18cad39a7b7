package org.batchdeck.connector.store.internal.write;

import org.batchdeck.connector.store.internal.engine.Sql;

/**
 * What a commit does to the records that the history is made of. A record stays for as long as it has a source.
 *
 * @param incoming a query for the staged records to add, each with its {@code source}
 * @param withdrawn the source that no longer vouches for the records that it gave before
 */
record Change(String incoming, int withdrawn) {
    private static final int COLLECTOR = 0;
    private static final int OPEN_ATTEMPTS = -1;
    private static final int NOBODY = -2;

    static Change importing(int id) {
        return new Change(Sql.fill("SELECT *, %s AS source FROM staged WHERE NOT is_open", id), NOBODY);
    }

    static Change collecting(long until) {
        String incoming = """
                SELECT * REPLACE (CASE WHEN is_open THEN %s ELSE end_time END AS end_time),
                  CASE WHEN is_open THEN %s ELSE %s END AS source
                FROM staged""";
        return new Change(Sql.fill(incoming, until, OPEN_ATTEMPTS, COLLECTOR), OPEN_ATTEMPTS);
    }

    static Change undoing(int id) {
        return new Change("SELECT *, 0 AS source FROM staged WHERE false", id);
    }
}
