package org.batchdeck.connector.store.internal.files;

import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import org.batchdeck.connector.text.Words;

/**
 * The manifest's entry for one Parquet file.
 *
 * @param shelf the month in which its attempts ended, {@link #OPEN} or {@link #NO_END}
 * @param overlap true if it holds the records that attempts were merged from, which queries never read
 * @param reach holds every time in its rows; a row with no times could belong anywhere, and reaches everywhere
 * @param activity from the first start, or end, to just after the last end
 * @param sources the imports, or the collector, that gave its rows
 * @param days a bit for each day of its month, from the first up, on which an attempt ended
 */
public record DataFile(
        String name,
        String shelf,
        boolean overlap,
        long rows,
        Seal seal,
        Span reach,
        Span activity,
        List<Integer> sources,
        long days)
        implements SealedFile {
    public static final String OPEN = "open";
    public static final String NO_END = "no-end";

    static final Pattern NAME = Pattern.compile("(jobs|overlap)-[a-z0-9+-]+-[0-9a-f-]{36}\\.parquet");

    public DataFile {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(Words.quote(name) + " is not the name of a data file");
        }
        List.of(shelf, seal, reach, activity).forEach(Objects::requireNonNull);
        sources = List.copyOf(sources);
    }

    /** A name that no file has had. */
    public static String newName(String shelf, boolean overlap) {
        return (overlap ? "overlap-" : "jobs-") + shelf + "-" + UUID.randomUUID() + ".parquet";
    }
}
