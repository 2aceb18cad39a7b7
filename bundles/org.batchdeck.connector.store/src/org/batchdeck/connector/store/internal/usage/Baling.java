package org.batchdeck.connector.store.internal.usage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.batchdeck.connector.store.internal.engine.Dialect;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/**
 * Writes the files of one commit. Four files of like size are merged, so a row is rewritten only a few times. Once that
 * gives many rows, they are split into shards by job, of which a question reads only one.
 */
record Baling(Sql sql, UsageFolder.State state, Sizing sizing) {
    private static final int MERGED = 4;
    private static final int SMALL_ROWS = 1000;

    /**
     * @param sharded a merge of so many rows is split
     * @param full a file of so many rows is left alone
     */
    record Sizing(long sharded, long full) {
        static final Sizing USUAL = new Sizing(250_000, 800_000);
    }

    /** Adds a query's rows, of which there must be some. */
    UsageFolder.Bales with(String rows) {
        return replacing(List.of(), write(rows, Bale.EVERY).stream().toList());
    }

    /** After one merge, if any is due. */
    UsageFolder.Bales tidied() {
        List<Bale> files = due(state.manifest().files(), sizing);
        if (files.isEmpty()) {
            return state.manifest();
        }
        state.requireSound(files);
        String rows = "SELECT * FROM " + state.rows(files);
        return replacing(
                files,
                split(
                        rows,
                        files.stream().mapToLong(Bale::rows).sum(),
                        files.getFirst().shard()));
    }

    /** With these rows as all that an import has brought; null for none. Its files are never merged, so that they can go again. */
    UsageFolder.Bales withImport(int id, @Nullable String table) {
        return replacing(
                state.manifest().ofImport(id),
                table == null
                        ? List.of()
                        : split("SELECT * FROM " + table, sql.count(table), Bale.EVERY).stream()
                                .map(file -> file.of(id))
                                .toList());
    }

    private List<Bale> split(String rows, long count, int shard) {

        List<Bale> written = new ArrayList<>();
        if (shard == Bale.EVERY && count >= sizing.sharded()) {
            for (int each = 0; each < Bale.SHARDS; each++) {
                write(
                                Sql.fill(
                                        "%s WHERE key >= %s AND key < %s",
                                        rows, each * Bale.KEYS_PER_SHARD, (each + 1) * Bale.KEYS_PER_SHARD),
                                each)
                        .ifPresent(written::add);
            }
        } else {
            write(rows, shard).ifPresent(written::add);
        }
        return written;
    }

    /** The files to merge next, from the most crowded shard and size; none if there is nothing to do. */
    static List<Bale> due(List<Bale> files, Sizing sizing) {
        Map<List<Integer>, List<Bale>> alike = files.stream()
                .filter(file -> file.imported() == null)
                .filter(file -> file.rows() < sizing.full() || file.shard() == Bale.EVERY)
                .collect(Collectors.groupingBy(
                        file -> List.of(file.shard(), size(file)), LinkedHashMap::new, Collectors.toList()));
        List<Bale> crowded = alike.values().stream()
                .max(Comparator.comparingInt(List::size))
                .filter(some -> some.size() >= MERGED)
                .orElse(List.of());
        List<Bale> taken = new ArrayList<>();
        long rows = 0;
        for (Bale file : crowded) {
            if (taken.size() < MERGED || rows < sizing.full()) {
                taken.add(file);
                rows += file.rows();
            }
        }
        return taken;
    }

    /** It rises by one with each fourfold number of rows. */
    private static int size(Bale file) {
        return (Long.SIZE - Long.numberOfLeadingZeros(file.rows() / SMALL_ROWS) + 1) / 2;
    }

    private Optional<Bale> write(String rows, int shard) {
        String name = "usage-" + UUID.randomUUID() + ".parquet";
        Path file = state.folder().path().resolve(name);
        long[] extent = sql.rows(
                        row -> new long[] {row.getLong(1), row.getLong(2), row.getLong(3)},
                        "SELECT count(*), min(time), max(time) + 1 FROM (%s)",
                        rows)
                .getFirst();
        if (extent[0] == 0) {
            return Optional.empty();
        }
        sql.run(
                "COPY (SELECT * FROM (%s) ORDER BY key, node, time) TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE 32768)",
                rows, Dialect.text(file.toString()));
        return Optional.of(
                new Bale(name, extent[0], state.folder().seal(name), new Span(extent[1], extent[2]), shard, null));
    }

    private UsageFolder.Bales replacing(List<Bale> old, List<Bale> written) {
        List<Bale> files = new ArrayList<>(state.manifest().files());
        files.removeAll(old);
        files.addAll(written);
        return new UsageFolder.Bales(files, state.manifest().retired());
    }
}
