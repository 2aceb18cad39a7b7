package org.batchdeck.connector.pbs.internal.accounting;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.batchdeck.connector.log.BadValue;

/**
 * A line of the log: {@code 03/10/2026 08:00:00;E;12[3].server;user=…}.
 *
 * @param id without the server's name
 */
record Entry(String line, char type, String id, int attributesFrom) {
    private static final int STAMP = "03/10/2026 08:00:00".length();
    private static final Pattern JOB_ID = Pattern.compile("\\d+(\\[\\d*]|-\\d+)?");
    private static final DateTimeFormatter STAMPS = DateTimeFormatter.ofPattern("MM/dd/uuuu HH:mm:ss", Locale.ROOT);

    static boolean begins(String line) {
        return line.length() > STAMP + 2
                && line.charAt(2) == '/'
                && line.charAt(5) == '/'
                && line.charAt(STAMP) == ';'
                && Character.isLetter(line.charAt(STAMP + 1))
                && line.charAt(STAMP + 2) == ';';
    }

    static Entry parse(String line) {
        int end = begins(line) ? line.indexOf(';', STAMP + 3) : -1;
        if (end < 0) {
            throw BadValue.not("a record, which starts like 03/10/2026 08:00:00;E;12.server;", line);
        }
        int dot = line.indexOf('.', STAMP + 3);
        return new Entry(
                line, line.charAt(STAMP + 1), line.substring(STAMP + 3, dot < 0 ? end : Math.min(dot, end)), end + 1);
    }

    Attributes attributes() {
        if (!JOB_ID.matcher(id).matches()) {
            throw BadValue.not("a job id", id);
        }
        return new Attributes(line, attributesFrom);
    }

    /** When it was written, by the server's clock. */
    LocalDateTime stamp() {
        try {
            return LocalDateTime.parse(line.substring(0, STAMP), STAMPS);
        } catch (DateTimeParseException e) {
            throw BadValue.not("a possible time", line.substring(0, STAMP));
        }
    }
}
