package org.batchdeck.connector.store.internal.query;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.batchdeck.connector.history.Usage;
import org.batchdeck.connector.store.internal.engine.Engine;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.DataFile;
import org.batchdeck.connector.store.internal.files.Edition;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.store.internal.write.JobColumn;

/** Sums usage for charging, and remembers the sums for as long as their files are the same. Safe for any thread. */
public final class Usages {
    private static final int MOST_KEPT = 256;
    private static final int MOST_ROWS_KEPT = 400_000;
    private final Engine engine;
    /** The latest asked comes last. */
    private final SequencedMap<Basis, List<Usage>> kept = new LinkedHashMap<>();

    private record Basis(Usage.Query query, List<DataFile> files) {}

    public Usages(Engine engine) {
        this.engine = engine;
    }

    public List<Usage> of(Edition edition, Usage.Query query) {
        List<Instant> edges = query.edges();
        Slots slots = new Slots(IntStream.range(0, edges.size() - 1)
                .mapToObj(i -> new Window(
                        i,
                        new Span(edges.get(i).getEpochSecond(), edges.get(i + 1).getEpochSecond())))
                .toList());
        Basis basis = new Basis(query, Tally.needed(edition, slots));
        if (basis.files().isEmpty()) {
            return List.of();
        }
        List<Usage> sums;
        synchronized (kept) {
            sums = kept.get(basis);
        }
        if (sums == null) {
            try (Sql sql = engine.connect()) {
                JobColumn.requireAll(sql, edition);
                sums = new Metering(query, slots)
                        .run(sql, Tally.attempts(List.of(edition), all -> all.records(basis.files(), false), Map.of()));
            }
            edition.requirePresent(basis.files());
        }
        synchronized (kept) {
            kept.putLast(basis, sums);
            while (kept.size() > MOST_KEPT
                    || kept.values().stream().mapToLong(List::size).sum() > MOST_ROWS_KEPT) {
                kept.pollFirstEntry();
            }
        }
        return sums;
    }
}
