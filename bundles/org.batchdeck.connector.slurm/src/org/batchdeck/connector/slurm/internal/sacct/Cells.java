package org.batchdeck.connector.slurm.internal.sacct;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text cut at its separators. A cell becomes a string only when it is asked for. */
final class Cells {
    private final String text;
    private final int gap;
    private int[] ends;
    private int size;
    private @Nullable BitSet quoted;

    private Cells(String text, int gap, int expected) {
        this.text = text;
        this.gap = gap;
        ends = new int[expected + 1];
    }

    /** As sacct writes them: quotation marks are text. */
    static Cells plain(String text, String separator, int expected) {
        Cells cells = new Cells(text, separator.length(), expected);
        char first = separator.charAt(0);
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == first && (cells.gap == 1 || text.startsWith(separator, at))) {
                cells.add(at);
                at += cells.gap - 1;
            }
        }
        cells.add(text.length());
        return cells;
    }

    /**
     * As a spreadsheet writes them. A quotation mark that opens no well-formed cell is text.
     *
     * @param always false to take the marks for text unless the cell has a reason to be quoted
     */
    static Cells quoted(String text, String separator, int expected, boolean always) {
        Cells cells = new Cells(text, separator.length(), expected);
        BitSet quoted = new BitSet();
        for (int from = 0, end; from <= text.length(); from = end + cells.gap) {
            int open = text.startsWith(" \"", from) ? from + 1 : from;
            end = text.startsWith("\"", open) ? afterClosingMark(text, open, separator) : -1;
            if (end >= 0) {
                String inside = text.substring(open + 1, end - 1);
                quoted.set(
                        cells.size,
                        always || inside.contains(separator) || inside.contains("\"") || inside.contains("\n"));
            } else {
                int next = text.indexOf(separator, from);
                end = next < 0 ? text.length() : next;
            }
            cells.add(end);
        }
        cells.quoted = quoted;
        return cells;
    }

    int size() {
        return size;
    }

    String get(int index) {
        String cell = span(index, index + 1);
        return isQuoted(index)
                ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"").strip()
                : cell;
    }

    boolean isQuoted(int index) {
        return quoted != null && quoted.get(index);
    }

    /** Several cells with the separators between them. */
    String span(int from, int to) {
        return text.substring(from == 0 ? 0 : ends[from - 1] + gap, ends[to - 1])
                .strip();
    }

    /** Joins neighbours, so that cell {@code i} of the result ends before cell {@code bounds[i]} of these. */
    Cells grouped(int[] bounds) {
        Cells groups = new Cells(text, gap, bounds.length);
        for (int bound : bounds) {
            groups.add(ends[bound - 1]);
        }
        return groups;
    }

    /** With more text in the last cell. */
    Cells extended(CharSequence more) {
        Cells longer = new Cells(text + more, gap, size);
        longer.ends = ends.clone();
        longer.size = size;
        longer.quoted = quoted;
        longer.ends[size - 1] = longer.text.length();
        return longer;
    }

    Stream<String> stream() {
        return IntStream.range(0, size).mapToObj(this::get);
    }

    private void add(int end) {
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        ends[size++] = end;
    }

    private static int afterClosingMark(String text, int open, String separator) {
        int mark = text.indexOf('"', open + 1);
        while (mark >= 0 && text.startsWith("\"", mark + 1)) {
            mark = text.indexOf('"', mark + 2);
        }
        return mark >= 0 && (mark + 1 == text.length() || text.startsWith(separator, mark + 1)) ? mark + 1 : -1;
    }
}
