package org.batchdeck.connector.diagnosis;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the log. In a file it is a line, and then any details on lines that start with a tab.
 *
 * @param source the class or library that wrote it
 * @param details the rest of a long message, and a stack trace
 */
public record LogEntry(
        Instant time, LogLevel level, long process, String source, String message, List<String> details) {
    private static final Pattern LINE =
            Pattern.compile("(\\S+Z) (error|warning|info|commands|debug|trace) (\\d{1,18}) (\\S+) (.*)");
    private static final int LONGEST = 32_000;

    /** With its secrets removed. */
    static LogEntry of(LogRecord entry) {
        StringWriter text = new StringWriter()
                .append(new SimpleFormatter().formatMessage(entry))
                .append('\n');
        if (entry.getThrown() != null) {
            entry.getThrown().printStackTrace(new PrintWriter(text));
        }
        String clean = Redaction.of(text.toString());
        List<String> lines = clean.substring(0, Math.min(clean.length(), LONGEST))
                .lines()
                .map(Words::lines)
                .toList();
        return new LogEntry(
                entry.getInstant().truncatedTo(ChronoUnit.MILLIS),
                LogLevel.of(entry.getLevel()),
                ProcessHandle.current().pid(),
                Objects.toString(entry.getLoggerName(), "").replaceAll("\\s|^$", "-"),
                lines.getFirst(),
                lines.subList(1, lines.size()));
    }

    /** What is no entry, such as a line that is half written, is passed over. */
    static List<LogEntry> parse(String text) {
        List<LogEntry> entries = new ArrayList<>();
        for (String block : text.split("\\R(?!\\t)")) {
            List<String> lines = block.lines().toList();
            Matcher head = LINE.matcher(lines.isEmpty() ? "" : lines.getFirst());
            if (head.matches() && timeOf(head.group(1)) instanceof Instant time) {
                entries.add(new LogEntry(
                        time,
                        LogLevel.parse(head.group(2)),
                        Long.parseLong(head.group(3)),
                        head.group(4),
                        head.group(5),
                        lines.stream()
                                .skip(1)
                                .map(line -> line.replaceFirst("\t", ""))
                                .toList()));
            }
        }
        return entries;
    }

    public String text() {
        return time + " " + level.word() + " " + process + " " + source + " " + message + "\n"
                + details.stream().map(line -> "\t" + line + "\n").collect(Collectors.joining());
    }

    private static @Nullable Instant timeOf(String text) {
        try {
            return Instant.parse(text);
        } catch (DateTimeException e) {
            return null;
        }
    }
}
