package org.batchdeck.connector.store.internal.recording;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.batchdeck.connector.store.internal.files.Seal;
import org.batchdeck.connector.store.internal.files.SealedFile;
import org.batchdeck.connector.store.internal.files.Span;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * The manifest's entry for one Parquet file.
 *
 * @param span holds the time of every row
 * @param next the time of the observation that followed its samples, which may cut their weight short; null until
 *     there is one
 * @param gauges one past the number of the last gauge that it has columns for
 */
public record Piece(
        String name,
        Shelf shelf,
        long rows,
        Seal seal,
        Span span,
        @Nullable Long next,
        int gauges) implements SealedFile {
    static final Pattern NAME =
            Pattern.compile("(samples|hours|days|observations|changes|state)-[0-9a-f-]{36}\\.parquet");

    public Piece {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Words.quote(name) + " is not the name of a data file");
        }
        List.of(shelf, seal, span).forEach(Objects::requireNonNull);
    }

    /** A name that no file has had. */
    static String newName(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT) + "-" + UUID.randomUUID() + ".parquet";
    }

    Piece followedAt(long time) {
        return shelf.kind() == Kind.SAMPLES && next == null
                ? new Piece(name, shelf, rows, seal, span, time, gauges)
                : this;
    }

    /** Those on a shelf that may hold rows of this time. */
    static List<Piece> on(List<Piece> files, Shelf shelf, Span span) {
        return files.stream()
                .filter(file -> file.shelf.equals(shelf) && file.span.meets(span))
                .toList();
    }
}
