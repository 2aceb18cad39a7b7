package org.batchdeck.connector.slurm.internal.sacct;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.model.Attempt;

/** All that the format made of one log. */
public final class ReadLog implements LogFormat.Sink {
    public final List<Attempt> attempts = new ArrayList<>();
    public final List<String> rejected = new ArrayList<>();
    public final List<String> notes = new ArrayList<>();
    public int steps;
    public int notEnded;

    /** Read in UTC. */
    public static ReadLog of(String text, String... columns) {
        return of(text, ZoneOffset.UTC, columns);
    }

    public static ReadLog of(String text, ZoneId zone, String... columns) {
        ReadLog log = new ReadLog();
        try {
            new SacctFormat().read(new StringReader(text), new LogFormat.Options(zone, List.of(columns)), log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return log;
    }

    public Attempt only() {
        assertThat(rejected).isEmpty();
        assertThat(attempts).hasSize(1);
        return attempts.getFirst();
    }

    public List<String> ids() {
        return attempts.stream().map(Attempt::id).toList();
    }

    public List<String> names() {
        return attempts.stream().map(Attempt::name).toList();
    }

    @Override
    public void attempt(Attempt attempt) {
        attempts.add(attempt);
    }

    @Override
    public void skipped(LogFormat.Skip why) {
        switch (why) {
            case STEP -> steps++;
            case NOT_ENDED -> notEnded++;
        }
    }

    @Override
    public void rejected(long line, String cause) {
        rejected.add(line + ": " + cause);
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence);
    }
}
