package org.batchdeck.connector.store.internal.query;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.history.Metric;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;

/**
 * How often each job was bypassed. That depends on other jobs, so it is not stored. It is worked out for a file when
 * first asked for, and kept in the engine for as long as neither that file nor one near it in time is replaced.
 */
final class Bypasses {

    static final String COLUMN = "bypass";
    static final Set<Metric> METRICS = Set.of(Metric.BYPASS_MEAN, Metric.BYPASS_MAX);

    private static final int UNKNOWN = -1;

    /** SQL for the rows of these files with the further {@link #COLUMN}, valid on this connection. */
    synchronized String rows(Sql sql, Edition edition, List<DataFile> files) {
        String cluster = Dialect.text(edition.folder().cluster());
        sql.run("""
                CREATE TABLE IF NOT EXISTS bypasses (cluster VARCHAR, basis VARCHAR, counts INTEGER[]);
                CREATE TEMP TABLE IF NOT EXISTS own_bypasses AS FROM bypasses LIMIT 0""");
        Set<String> held = Set.copyOf(sql.rows(row -> row.getString(1), "SELECT basis FROM bypasses"));
        List<DataFile> missing = files.stream()
                .filter(file -> !held.contains(basis(edition, file)))
                .toList();
        if (!missing.isEmpty()) {
            sql.run(
                    "DELETE FROM bypasses WHERE cluster = %s AND basis NOT IN %s",
                    cluster, bases(edition, edition.manifest().settled()));
        }
        for (DataFile file : missing) {
            sql.run(
                    "INSERT INTO bypasses VALUES (%s, '%s', %s)",
                    cluster, basis(edition, file), Dialect.integers(count(sql, edition, file)));
        }
        // A copy, since a question about a later edition may delete what this one is reading.
        sql.run("INSERT INTO own_bypasses FROM bypasses WHERE basis IN %s", bases(edition, files));
        return files.stream()
                .map(file -> Sql.fill(
                        "SELECT *, nullif((SELECT counts FROM own_bypasses WHERE basis = '%s')[file_row_number + 1], %s) AS %s FROM %s",
                        basis(edition, file), UNKNOWN, COLUMN, edition.rows(List.of(file))))
                .collect(Collectors.joining(" UNION ALL BY NAME ", "(", ")"));
    }

    private static int[] count(Sql sql, Edition edition, DataFile file) {
        List<DataFile> near = near(edition, file);
        Map<String, List<Overtaking.Start>> queues = new HashMap<>();
        sql.scan(
                row -> queues.computeIfAbsent(row.getString(1), queue -> new ArrayList<>())
                        .add(new Overtaking.Start(row.getLong(2), row.getLong(3), row.getLong(4), row.getInt(5))),
                """
                SELECT queue, submit_time, coalesce(eligible_time, submit_time), start_time,
                    CAST(CASE WHEN file_index = 0 THEN file_row_number ELSE -1 END AS INTEGER)
                FROM %s WHERE queue IS NOT NULL AND role <> 'COMPONENT' AND submit_time >= %s AND start_time < %s""",
                edition.rows(near),
                file.reach().from(),
                file.reach().to());
        edition.requirePresent(near);
        int[] counts = new int[Math.toIntExact(file.rows())];
        Arrays.fill(counts, UNKNOWN);
        queues.values().forEach(jobs -> Overtaking.count(jobs, counts));
        return counts;
    }

    /** The file itself, and then those in which a job may have started while one of its own waited. */
    private static List<DataFile> near(Edition edition, DataFile file) {
        return Stream.concat(
                        Stream.of(file),
                        edition.manifest().settled().stream()
                                .filter(other ->
                                        !other.equals(file) && other.reach().meets(file.reach())))
                .toList();
    }

    private static String basis(Edition edition, DataFile file) {
        String names = near(edition, file).stream().map(DataFile::name).collect(Collectors.joining());
        return UUID.nameUUIDFromBytes((edition.folder().cluster() + names).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private static String bases(Edition edition, List<DataFile> files) {
        return Dialect.texts(files.stream().map(file -> basis(edition, file)).toList());
    }
}
