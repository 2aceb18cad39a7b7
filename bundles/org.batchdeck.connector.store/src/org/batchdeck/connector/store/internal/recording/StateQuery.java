package org.batchdeck.connector.store.internal.recording;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.recording.Recordings.Change;
import org.batchdeck.connector.recording.Recordings.State;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;

/** Reads the states and the changes of one part. */
record StateQuery(Sql sql, Recording recording, String part) {
    Optional<State> at(long moment) {
        return isObserved(moment)
                ? Optional.of(new State(Collections.unmodifiableMap(replayed(moment))))
                : Optional.empty();
    }

    /** The last full state up to a moment, with the changes since. */
    Map<String, String> replayed(long moment) {
        Map<String, String> things = new HashMap<>();
        Span since = new Span(Span.ALWAYS.from(), moment + 1);
        List<Piece> full = recording.on(new Shelf(Kind.STATE, part), since);
        if (!full.isEmpty()) {
            apply(things, "SELECT key, after FROM " + recording.rows(List.of(full.getLast())));
            since = new Span(full.getLast().span().to(), since.to());
        }
        for (Piece file : recording.on(new Shelf(Kind.CHANGES, part), since)) {
            apply(things, Sql.fill("""
                    WITH due AS NOT MATERIALIZED (SELECT * FROM %s WHERE time >= %s AND time < %s)
                    SELECT key, after FROM due SEMI JOIN (SELECT key, max(time) AS time FROM due GROUP BY key)
                    USING (key, time)""", recording.rows(List.of(file)), since.from(), since.to()));
        }
        return things;
    }

    /** Reads a file at a time, and stops once it has enough. */
    List<Change> changes(List<String> keys, Span span, int limit) {
        List<Change> found = new ArrayList<>();
        for (Piece file : recording.on(new Shelf(Kind.CHANGES, part), span).reversed()) {
            if (found.size() < limit) {
                found.addAll(sql.rows(
                        row -> new Change(
                                Instant.ofEpochMilli(row.getLong(1)),
                                row.getString(2),
                                row.getString(3),
                                row.getString(4)),
                        "SELECT time, key, before, after FROM %s WHERE time >= %s AND time < %s %s ORDER BY time DESC, key LIMIT %s",
                        recording.rows(List.of(file)),
                        span.from(),
                        span.to(),
                        keys.isEmpty() ? "" : "AND key IN " + Dialect.texts(keys),
                        limit - found.size()));
            }
        }
        return found;
    }

    /** An observation stands until the next, whichever parts that one read, and no longer than it lasts. */
    List<Period> known(Span span) {
        List<Piece> files = recording.on(Shelf.OBSERVATIONS, new Span(Span.ALWAYS.from(), span.to()));
        return files.isEmpty()
                ? List.of()
                : sql.rows(
                        row -> new Period(Instant.ofEpochMilli(row.getLong(1)), Instant.ofEpochMilli(row.getLong(2))),
                        """
   WITH looks AS (SELECT time, max(lasts) AS lasts, bool_or(part = %2$s) AS saw FROM %1$s GROUP BY time),
   stands AS (SELECT saw, greatest(time, %3$s) AS a, least(time + lasts, coalesce(lead(time) OVER (ORDER BY time), %4$s), %4$s) AS b FROM looks),
   breaks AS (SELECT a, b, CASE WHEN a = lag(b) OVER (ORDER BY a) THEN 0 ELSE 1 END AS broken FROM stands WHERE saw AND a < b)
   SELECT min(a), max(b) FROM (SELECT a, b, sum(broken) OVER (ORDER BY a) AS run FROM breaks) GROUP BY run ORDER BY 1""",
                        recording.rows(files),
                        Dialect.text(part),
                        span.from(),
                        span.to());
    }

    /** True if the last observation up to the moment still lasts, and read the part. */
    private boolean isObserved(long moment) {
        List<Piece> files = recording.on(Shelf.OBSERVATIONS, new Span(Span.ALWAYS.from(), moment + 1));
        return !files.isEmpty()
                && sql.count(
                                "%1$s WHERE time = (SELECT max(time) FROM %1$s WHERE time <= %2$s) AND time + lasts > %2$s AND part = %3$s",
                                recording.rows(List.of(files.getLast())), moment, Dialect.text(part))
                        > 0;
    }

    private void apply(Map<String, String> things, String changes) {
        sql.scan(
                row -> {
                    String after = row.getString(2);
                    if (after == null) {
                        things.remove(row.getString(1));
                    } else {
                        things.put(row.getString(1), after);
                    }
                    return true;
                },
                "%s",
                changes);
    }
}
