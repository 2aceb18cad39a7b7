package org.batchdeck.connector.slurm.internal.live;

import java.io.IOException;
import java.io.Reader;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One answer of squeue or sacct, seen a row at a time. They escape nothing, so each field is ended by a random mark
 * that no job's owner could have known.
 *
 * @param <F> the fields asked for
 */
final class Listing<F extends Enum<F> & Listing.Named> {
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final int MARK_LETTERS = 8;

    /** A field of {@code --Format}. */
    interface Named {
        String title();

        /** Whether it is a user's own words, in which "N/A" is text like any other. */
        default boolean prose() {
            return false;
        }
    }

    private final List<F> fields;
    private final String mark;
    private final String[] values;

    Listing(Class<F> type) {
        this(List.copyOf(EnumSet.allOf(type)));
    }

    private Listing(Listing<F> row) {
        fields = row.fields;
        mark = row.mark;
        values = row.values.clone();
    }

    /** @param fields the first of the enum's, in their order */
    Listing(List<F> fields) {
        this.fields = fields;
        // A mark that began with a digit or a dot would be taken for a width.
        mark = new SecureRandom()
                .ints(MARK_LETTERS, 0, LETTERS.length())
                .mapToObj(index -> LETTERS.substring(index, index + 1))
                .collect(Collectors.joining("", "~", ""));
        values = new String[fields.size()];
        Arrays.fill(values, "");
    }

    /** The present row, to keep. */
    Listing<F> copy() {
        return new Listing<>(this);
    }

    String mark() {
        return mark;
    }

    String format() {
        return fields.stream().map(field -> field.title() + ":" + mark).collect(Collectors.joining(","));
    }

    /** @return the number of rows */
    long read(Reader output, Consumer<Listing<F>> rows) throws IOException {
        char[] buffer = new char[1 << 16];
        String rest = "";
        int column = 0;
        long count = 0;
        for (int length = output.read(buffer); length >= 0; length = output.read(buffer)) {
            String text = rest.concat(new String(buffer, 0, length));
            int from = 0;
            for (int end = text.indexOf(mark); end >= 0; end = text.indexOf(mark, from)) {
                // The first field is a name of Slurm's own; before it is a line break, or a wrapper's greeting.
                keep(column, text, column == 0 ? Math.max(from, text.lastIndexOf('\n', end) + 1) : from, end);
                from = end + mark.length();
                if (++column == values.length) {
                    rows.accept(this);
                    column = 0;
                    count++;
                }
            }
            rest = text.substring(from);
            if (rest.length() > Limits.RECORD) {
                throw new IOException("it has a record longer than 16 MiB");
            }
        }
        if (column > 0) {
            throw new IOException("it ends in the middle of a row");
        }
        if (!rest.isBlank()) {
            throw new IOException(Words.quote(rest.strip()) + " is not in the format asked for");
        }
        return count;
    }

    /** Exactly as printed. */
    String text(F field) {
        return values[field.ordinal()];
    }

    /** Null where Slurm printed that there is none. */
    @Nullable
    String value(F field) {
        String text = text(field);
        return text.isEmpty() || text.equals("(null)") || (text.equals("N/A") && !field.prose()) ? null : text;
    }

    /** Null also for a value that makes no sense, which must not hide the whole list. */
    <T> @Nullable T parsed(F field, Function<String, @Nullable T> parser) {
        return Facts.parsed(value(field), parser);
    }

    @Nullable
    Instant time(F field) {
        return Facts.time(text(field));
    }

    /** The fields that have a value, by Slurm's names. */
    Map<String, String> extras(List<F> wanted) {
        Map<String, String> extras = new HashMap<>();
        for (F field : wanted) {
            String value = value(field);
            if (value != null) {
                extras.put(field.title(), value);
            }
        }
        return Map.copyOf(extras);
    }

    /** Neighbouring rows mostly repeat each other, and sharing their strings keeps a million jobs small. */
    private void keep(int column, String text, int from, int to) {
        if (values[column].length() != to - from || !text.startsWith(values[column], from)) {
            values[column] = text.substring(from, to);
        }
    }
}
