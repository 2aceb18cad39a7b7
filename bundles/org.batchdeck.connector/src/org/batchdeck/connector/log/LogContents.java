package org.batchdeck.connector.log;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.model.Attempt;

/** All that a format makes of a text, in memory. It is for trying a reader out, as its tests do. */
public final class LogContents implements LogFormat.Sink {
    private final List<Attempt> attempts = new ArrayList<>();
    private final List<LogFormat.Skip> skips = new ArrayList<>();
    private final List<String> rejections = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /** @param options as the user would give them */
    public static LogContents of(LogFormat format, String text, LogFormat.Options options) {
        LogContents contents = new LogContents();
        try {
            format.read(new StringReader(text), options, contents);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }

    public static LogContents of(LogFormat format, String text) {
        return of(format, text, LogFormat.Options.NONE);
    }

    public List<Attempt> attempts() {
        return attempts;
    }

    public List<LogFormat.Skip> skips() {
        return skips;
    }

    /** Each as "line: cause". */
    public List<String> rejections() {
        return rejections;
    }

    public List<String> notes() {
        return notes;
    }

    /** Jobs, requeued attempts, users and core-seconds, with records of the same id, start and end counted once. */
    public List<Long> totals() {
        Map<String, Attempt> distinct = new HashMap<>();
        attempts.forEach(it -> distinct.putIfAbsent(
                it.id() + " " + it.times().start() + " " + it.times().end(), it));
        Collection<Attempt> kept = distinct.values();
        return List.of(
                kept.stream().filter(it -> it.role() == Attempt.Role.JOB).count(),
                kept.stream().filter(it -> it.role() == Attempt.Role.REQUEUED).count(),
                kept.stream().map(it -> it.credentials().user()).distinct().count(),
                kept.stream()
                        .mapToLong(
                                it -> Objects.requireNonNullElse(it.allocated().cores(), 0)
                                        * Objects.requireNonNullElse(it.times().runSeconds(), 0L))
                        .sum());
    }

    @Override
    public void attempt(Attempt attempt) {
        attempts.add(attempt);
    }

    @Override
    public void skipped(LogFormat.Skip why) {
        skips.add(why);
    }

    @Override
    public void rejected(long line, String cause) {
        rejections.add(line + ": " + cause);
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }
}
