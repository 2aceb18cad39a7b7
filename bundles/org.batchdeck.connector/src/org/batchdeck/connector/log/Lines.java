package org.batchdeck.connector.log;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Limits;
import org.jspecify.annotations.Nullable;

/** A log's lines, with a look ahead. Unlike a BufferedReader it limits their length and tells if the last was ended. */
public final class Lines {
    /** @param ended false for a last line with no line break, which may have been cut off */
    public record Line(long number, String text, boolean ended) {}

    private final Reader log;
    private final List<Line> ahead = new ArrayList<>();
    private char[] buffer = new char[1 << 16];
    private int from;
    private int to;
    private long number;
    private boolean afterReturn;

    public Lines(Reader log) {
        this.log = log;
    }

    /** The line that many after the next one; null beyond the end. */
    public @Nullable Line peek(int distance) throws IOException {
        while (ahead.size() <= distance) {
            Line line = read();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.get(distance);
    }

    /** Takes the next line; null at the end. */
    public @Nullable Line next() throws IOException {
        return ahead.isEmpty() ? read() : ahead.removeFirst();
    }

    /** Passes over lines that have been looked at. */
    public void drop(int count) {
        ahead.subList(0, count).clear();
    }

    public static Fault tooLong(long line) {
        return Fault.badInput("the record on line " + line + " is longer than 16 MiB.");
    }

    private @Nullable Line read() throws IOException {
        if (afterReturn && (from < to || fill()) && buffer[from] == '\n') {
            from++;
        }
        int length = 0;
        do {
            int at = from + length;
            while (at < to && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            length = at - from;
            if (length > Limits.RECORD) {
                throw tooLong(number + 1);
            }
            if (at < to) {
                afterReturn = buffer[at] == '\r';
                return take(length, true);
            }
        } while (fill());
        return length == 0 ? null : take(length, false);
    }

    private Line take(int length, boolean ended) {
        // Files that were joined keep their byte-order marks.
        int mark = length > 0 && buffer[from] == '\uFEFF' ? 1 : 0;
        Line line = new Line(++number, new String(buffer, from + mark, length - mark), ended);
        from += ended ? length + 1 : length;
        return line;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, from, buffer, 0, to - from);
        to -= from;
        from = 0;
        if (to == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * to);
        }
        int count = log.read(buffer, to, buffer.length - to);
        to += Math.max(0, count);
        return count >= 0;
    }
}
