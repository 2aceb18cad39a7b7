package org.batchdeck.connector.store.internal.write;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;

/**
 * Works out what a change makes of an edition. Only records with the same job id bear on each other, so most pass
 * straight through. The others' ids are {@code contested}: the stored rows with those ids are {@code held}, and are
 * replaced by those {@code revised}.
 */
final class Revision {
    private static final String DIGEST = "hash(" + JobColumn.STORED + ", overlap)";

    private final Sql sql;
    private final Edition edition;
    private final Change change;
    private final boolean contested;

    /** Settles the change in temporary tables, writing no file. */
    Revision(Sql sql, Edition edition, Change change) {
        this.sql = sql;
        this.edition = edition;
        this.change = change;
        JobColumn.requireAll(sql, edition);
        sql.run("CREATE OR REPLACE TEMP VIEW incoming AS %s", change.incoming());
        sql.run("""
                CREATE OR REPLACE TEMP TABLE revised (%s, is_job BOOLEAN, sources INTEGER[], overlap BOOLEAN);
                CREATE OR REPLACE TEMP TABLE held AS SELECT *, '' AS file FROM revised""", JobColumn.DEFINITIONS);
        holdRelatedRows();
        sql.keep("contested", """
                SELECT job_id FROM held UNION SELECT job_id FROM incoming GROUP BY job_id HAVING count(*) > 1""");
        contested = sql.count("contested") > 0;
        if (contested) {
            new Settlement(sql).settle(change.withdrawn());
        }
    }

    /** How many more attempts the history will have. */
    long attemptsGained() {
        long passing = sql.count("incoming ANTI JOIN contested USING (job_id)");
        return Math.max(0, passing + sql.count("revised WHERE NOT overlap") - sql.count("held WHERE NOT overlap"));
    }

    /** Writes the files that change, and gives all that are live afterwards. This uses up the staged records. */
    List<DataFile> write() {
        List<DataFile> kept = new ArrayList<>(edition.manifest().files());
        if (contested) {
            List<DataFile> outdated = outdatedFiles();
            kept.removeAll(outdated);
            edition.requireSound(outdated);
            if (!outdated.isEmpty()) {
                sql.run(
                        "INSERT INTO revised SELECT %s, overlap FROM %s ANTI JOIN contested USING (job_id)",
                        JobColumn.STORED, stored(outdated));
            }
            sql.run("DELETE FROM staged WHERE job_id IN (SELECT job_id FROM contested); DROP TABLE held");
        }
        sql.run("""
                CREATE TEMP VIEW outgoing AS
                SELECT %s, %s AS is_job, [source] AS sources, false AS overlap FROM incoming
                UNION ALL SELECT * FROM revised""", JobColumn.RECORD, Settlement.STANDS_FOR_JOB);
        return new Filing(sql, edition, kept).file();
    }

    /**
     * Reads the files near in time to the records that come or go. What it finds there may in turn have relatives
     * further away, such as a job's third attempt, so it goes on until no further file is near.
     */
    private void holdRelatedRows() {
        List<DataFile> unread = new ArrayList<>(edition.manifest().files());
        if (unread.isEmpty()) {
            return;
        }
        sql.run("CREATE OR REPLACE TEMP VIEW touched AS SELECT %s FROM incoming %s", JobColumn.RECORD, withdrawnRows());
        Span reach = reachOf("touched");
        while (true) {
            Span near = reach.widened(Settlement.RERUN_WITHIN);
            List<DataFile> files =
                    unread.stream().filter(file -> file.reach().meets(near)).toList();
            if (files.isEmpty()) {
                return;
            }
            sql.run(
                    "INSERT INTO held SELECT %s, overlap, file FROM %s SEMI JOIN touched USING (job_id)",
                    JobColumn.STORED, stored(files));
            edition.requirePresent(files);
            unread.removeAll(files);
            reach = reach.hull(reachOf("held"));
        }
    }

    private String withdrawnRows() {
        List<DataFile> files = edition.manifest().files().stream()
                .filter(file -> file.sources().contains(change.withdrawn()))
                .toList();
        edition.requirePresent(files);
        return files.isEmpty()
                ? ""
                : Sql.fill(
                        "UNION ALL SELECT %s FROM %s WHERE list_contains(sources, %s)",
                        JobColumn.RECORD, edition.records(files, false), change.withdrawn());
    }

    /**
     * The files in which a row changes. Rows that come out as they were, as when the collector reads them again, stay
     * where they are unless their file is written anyway.
     */
    private List<DataFile> outdatedFiles() {
        sql.keep("outdated", """
                SELECT DISTINCT file FROM (SELECT job_id, %1$s AS digest, file FROM held)
                ANTI JOIN (SELECT job_id, %1$s AS digest FROM revised) USING (job_id, digest)""", DIGEST);
        sql.run("""
                DELETE FROM revised
                USING (SELECT job_id AS id, %1$s AS digest FROM held ANTI JOIN outdated USING (file)) AS staying
                WHERE job_id = staying.id AND %1$s = staying.digest""", DIGEST);
        Set<String> names = Set.copyOf(sql.rows(row -> row.getString(1), "SELECT file FROM outdated"));
        return edition.manifest().files().stream()
                .filter(file -> names.contains(file.name()))
                .toList();
    }

    /** The files' rows, each with the name and the kind of its file. */
    private String stored(List<DataFile> files) {
        return Sql.fill(
                "(SELECT * EXCLUDE (filename), parse_filename(filename) AS file, starts_with(file, 'overlap') AS overlap FROM %s)",
                edition.records(files, true));
    }

    private Span reachOf(String table) {
        return sql.rows(row -> Extent.read(row, 1), "SELECT %s FROM %s", Extent.REACH, table)
                .getFirst();
    }
}
