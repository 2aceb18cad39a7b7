package org.batchdeck.connector.slurm.internal.sacct;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.log.Lines;
import org.batchdeck.connector.log.Lines.Line;
import org.jspecify.annotations.Nullable;

/** Gathers lines into records. Most are one line; a line break in free text makes one several. */
final class Records {
    private static final int MOST_LINES = 10_000;

    private final Lines lines;
    private final Attempts attempts;
    private final long headerLine;
    private Layout layout;

    /** Lines before this one have already failed to complete a record, so they are not searched again. */
    private long searchedUntil;

    Records(Lines lines, Opening opening, Attempts attempts) {
        this.lines = lines;
        this.attempts = attempts;
        headerLine = opening.headerLine();
        layout = opening.layout();
    }

    void readAll() throws IOException {
        Cells cells = null;
        for (Line line = lines.peek(0); line != null; line = lines.peek(0)) {
            Line next = lines.peek(1);
            if (cells == null) {
                cells = shaped(line);
            }
            Cells following = cells == null || next == null ? null : shaped(next);
            // Two well-shaped lines in a row leave no doubt about the first, and spare it the search.
            if (cells != null && following != null) {
                attempts.accept(new Row(layout, cells, line.number()));
                lines.drop(1);
            } else {
                lines.drop(readWithCare(line));
            }
            cells = following;
        }
    }

    private @Nullable Cells shaped(Line line) {
        Cells cells = layout.split(line.text());
        return layout.isShapeOf(cells) ? cells : null;
    }

    /** @return how many lines were used */
    private int readWithCare(Line first) throws IOException {
        if (isEmpty(first) || (first.number() < headerLine && !beginsRecord(first))) {
            return 1;
        }
        Placement.Result alone = Placement.of(layout, first.text());
        if (alone.cells() != null) {
            return finish(first, first.text(), alone.cells(), 1);
        }
        Optional<Layout> header = Headers.parse(first.text());
        if (header.isPresent()) {
            if (!header.get().fields().equals(layout.fields())) {
                attempts.note("The columns change at the header on line " + first.number() + ".");
            }
            layout = header.get().usable();
            return 1;
        }
        int used = first.number() < searchedUntil ? 0 : readBroken(first);
        if (used > 0) {
            return used;
        }
        Cells cells = layout.split(first.text());
        if (cells.size() == layout.size()) {
            // The odd value may be one that no attempt needs.
            return finish(first, first.text(), cells, 1);
        }
        attempts.reject(first.number(), alone.cause());
        return 1;
    }

    /** Reads a record that the following lines complete. Gives 0 if they do not. */
    private int readBroken(Line first) throws IOException {
        StringBuilder text = new StringBuilder(first.text());
        int cells = layout.split(first.text()).size();
        for (int used = 1; used < MOST_LINES && cells <= layout.size() + Placement.LARGEST_SURPLUS; used++) {
            Line next = lines.peek(used);
            if (next == null || beginsRecord(next) || Headers.parse(next.text()).isPresent()) {
                break;
            }
            searchedUntil = next.number() + 1;
            append(text, next, first);
            int more = layout.split(next.text()).size() - 1;
            cells += more;
            if (cells >= layout.size() && (more > 0 || next.text().endsWith("\""))) {
                Cells placed = Placement.of(layout, text.toString()).cells();
                if (placed != null) {
                    searchedUntil = 0;
                    return finish(first, text.toString(), placed, used + 1);
                }
            }
        }
        return 0;
    }

    /** When the last column is free text, a record that looks complete may still go on. */
    private int finish(Line first, String record, Cells cells, int lineCount) throws IOException {
        int last = layout.size() - 1;
        SacctField lastField = layout.fields().get(last);
        StringBuilder rest = new StringBuilder();
        int used = lineCount;
        if (lastField.kind().isFreeText()
                && !cells.isQuoted(last)
                && SacctField.find(lastField.title()).isPresent()) {
            for (int ahead = used; ahead < MOST_LINES; ahead++) {
                Line next = lines.peek(ahead);
                if (next == null || !mayBeText(next)) {
                    break;
                }
                append(rest, next, first);
                used = next.text().isBlank() ? used : ahead + 1;
            }
        }
        if (used > lineCount) {
            attempts.continued(first.number() + lineCount, lastField.title());
        }
        Row row = new Row(layout, used > lineCount ? cells.extended(rest) : cells, first.number());
        if (Objects.requireNonNull(lines.peek(used - 1)).ended() || record.endsWith("\"")) {
            attempts.accept(row);
        } else {
            attempts.acceptUnended(row);
        }
        return used;
    }

    private boolean mayBeText(Line line) {
        Cells cells = layout.split(line.text());
        return cells.size() < layout.size()
                && !layout.isBegunBy(cells)
                && cells.stream().noneMatch(TimeSpellings::looksLikeTime)
                && !line.text().startsWith("sacct: ")
                && (line.ended() || !JobIds.isId(line.text()))
                && Headers.parse(line.text()).isEmpty();
    }

    private boolean beginsRecord(Line line) {
        Cells cells = layout.split(line.text());
        return layout.isBegunBy(cells) || Placement.of(layout, line.text()).cells() != null;
    }

    private boolean isEmpty(Line line) {
        return layout.split(line.text()).stream().allMatch(String::isEmpty);
    }

    private static void append(StringBuilder text, Line next, Line first) {
        if (text.append('\n').append(next.text()).length() > Limits.RECORD) {
            throw Lines.tooLong(first.number());
        }
    }
}
