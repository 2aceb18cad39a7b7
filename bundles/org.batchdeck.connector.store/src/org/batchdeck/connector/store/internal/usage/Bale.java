package org.batchdeck.connector.store.internal.usage;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.batchdeck.connector.store.internal.files.Seal;
import org.batchdeck.connector.store.internal.files.SealedFile;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The manifest's entry for one Parquet file, whose rows are sorted by the {@link #keyOf} of their job.
 *
 * @param span holds the time of every row, in milliseconds since the epoch
 * @param shard which of the ranges of keys it has; {@link #EVERY} for all
 * @param imported the id of the import that brought all of its rows; null for rows that were sampled
 */
public record Bale(
        String name,
        long rows,
        Seal seal,
        Span span,
        int shard,
        @Nullable Integer imported) implements SealedFile {
    static final int EVERY = -1;
    static final int SHARDS = 16;
    static final int KEYS_PER_SHARD = 1 << 20;
    static final Pattern NAME = Pattern.compile("usage-[0-9a-f-]{36}\\.parquet");

    public Bale {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Words.quote(name) + " is not the name of a data file");
        }
        List.of(seal, span).forEach(Objects::requireNonNull);
    }

    /** Spreads neighbouring ids evenly. It is part of the format. */
    static int keyOf(String job) {
        return (job.hashCode() * 0x9e3779b1) >>> 8;
    }

    Bale of(int importId) {
        return new Bale(name, rows, seal, span, shard, importId);
    }

    boolean mayHold(int key, Span within) {
        return span.meets(within) && (shard == EVERY || shard == key / KEYS_PER_SHARD);
    }
}
