package org.batchdeck.connector.log;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Predicate;
import org.batchdeck.connector.driver.LogFormat;

/** Takes the records of a log that has one on each line. */
@FunctionalInterface
public interface LineRecords {
    /**
     * @param line not blank, and with no space at its ends
     * @throws BadValue to reject it
     */
    void accept(Lines.Line line);

    /** Hands over every line that is neither blank nor a comment after {@code #}, and reports the bad ones. */
    static void read(Reader log, LogFormat.Sink sink, LineRecords records) throws IOException {
        Lines lines = new Lines(log);
        for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
            String text = plain(line.text());
            try {
                if (!text.isEmpty() && text.charAt(0) != '#') {
                    records.accept(new Lines.Line(line.number(), text, line.ended()));
                }
            } catch (BadValue e) {
                sink.rejected(
                        line.number(), line.ended() ? e.clause() : "the file ends within this record: " + e.clause());
            }
        }
    }

    /** Whether some line is a record. It need not be the first, which {@code tail} or {@code split} may have cut. */
    static boolean any(String head, Predicate<String> isRecord) {
        return head.lines().map(LineRecords::plain).anyMatch(isRecord);
    }

    /** Without the colours that {@code grep --color=always} puts around a match, which would make another user of it. */
    private static String plain(String line) {
        return (line.indexOf('\033') < 0 ? line : line.replaceAll("\033\\[[\\d;]*[mK]", "")).trim();
    }
}
