package org.batchdeck.connector.store.internal.query;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.batchdeck.connector.history.AttemptSearch;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.write.JobColumn;

/** Lists single attempts, latest end first. It reads a month at a time, and stops once it has enough. */
public record Listing(Engine engine, Edition edition, AttemptSearch search) {
    private static final int SIEVED_AT_ONCE = 2000;

    public List<Attempt> attempts() {
        Span ends = new Span(
                search.endedFrom() == null
                        ? Span.ALWAYS.from()
                        : search.endedFrom().getEpochSecond(),
                search.endedUntil() == null
                        ? Span.ALWAYS.to()
                        : search.endedUntil().getEpochSecond() + 1);
        // Open attempts come first, and those with no end last.
        SortedMap<String, List<DataFile>> shelves = edition.manifest().settled().stream()
                .filter(file -> file.reach().meets(ends)
                        && (search.submittedUntil() == null
                                || file.reach().from()
                                        <= search.submittedUntil().getEpochSecond()))
                .collect(Collectors.groupingBy(
                        file -> file.shelf().equals(DataFile.NO_END) ? "" : file.shelf(),
                        TreeMap::new,
                        Collectors.toList()));
        List<Attempt> found = new ArrayList<>();
        try (Sql sql = engine.connect()) {
            JobColumn.requireAll(sql, edition);
            for (List<DataFile> files : shelves.reversed().values()) {
                if (found.size() < search.limit()) {
                    read(sql, files, found);
                    edition.requirePresent(files);
                }
            }
        }
        return List.copyOf(found.subList(0, Math.min(found.size(), search.limit())));
    }

    private void read(Sql sql, List<DataFile> files, List<Attempt> found) {
        List<Attempt> batch = new ArrayList<>();
        sql.scan(
                row -> {
                    batch.add(JobColumn.read(row));
                    if (batch.size() == SIEVED_AT_ONCE) {
                        found.addAll(search.sieve().apply(batch));
                        batch.clear();
                    }
                    return found.size() < search.limit();
                },
                "SELECT %s FROM (SELECT *, %s FROM %s) WHERE %s ORDER BY end_time DESC, job_id DESC",
                JobColumn.RECORD,
                Keys.BUCKETS,
                edition.records(files, false),
                String.join(" AND ", conditions()));
        found.addAll(search.sieve().apply(batch));
    }

    private List<String> conditions() {
        List<String> conditions = new ArrayList<>(List.of("true"));
        if (search.endedFrom() != null) {
            conditions.add("end_time >= " + search.endedFrom().getEpochSecond());
        }
        if (search.endedUntil() != null) {
            conditions.add("end_time <= " + search.endedUntil().getEpochSecond());
        }
        if (search.submittedUntil() != null) {
            conditions.add("coalesce(submit_time, start_time) <= "
                    + search.submittedUntil().getEpochSecond());
        }
        if (!search.ids().isEmpty()) {
            conditions.add(Sql.fill(
                    "(job_id IN %1$s OR regexp_extract(job_id, '^[0-9]+') IN %1$s)", Dialect.texts(search.ids())));
        }
        search.among().forEach((dimension, values) -> conditions.add(Keys.isAmong(dimension, values)));
        return conditions;
    }
}
