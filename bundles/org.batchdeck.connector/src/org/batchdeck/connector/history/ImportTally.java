package org.batchdeck.connector.history;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Words;

/** Passes a log's attempts on, and counts the rest. */
final class ImportTally implements LogFormat.Sink {
    private static final int RECORDS_PER_REPORT = 20_000;

    private final Consumer<Attempt> taker;
    private final Importer.Listener listener;
    private final Set<String> notes = new LinkedHashSet<>();
    private String file = "";
    private long records;
    private long attempts;
    private long steps;
    private long notEnded;
    private long rejections;

    ImportTally(Consumer<Attempt> taker, Importer.Listener listener) {
        this.taker = taker;
        this.listener = listener;
    }

    void reading(String name) {
        file = Words.oneLine(name);
    }

    void passedOver(Path entry, String why) {
        notes.add(Words.oneLine(entry.toString()) + " was skipped: " + why + ".");
    }

    void brokenOff() {
        rejections++;
        listener.rejected(file + ": the gzip data breaks off, so only the records before that were read.");
    }

    long attempts() {
        return attempts;
    }

    long rejections() {
        return rejections;
    }

    ImportSummary summary(String cluster, Import kept) {
        if (kept.disputed() > 0) {
            notes.add(
                    "The records of " + Words.count(kept.disputed(), "attempt")
                            + " disagree on user, account, queue, size or run time, and one value each was kept; undo whichever import is wrong.");
        }
        return new ImportSummary(cluster, kept, steps, notEnded, rejections, List.copyOf(notes));
    }

    @Override
    public void attempt(Attempt attempt) {
        taker.accept(attempt);
        attempts++;
        count();
    }

    @Override
    public void skipped(LogFormat.Skip why) {
        switch (why) {
            case STEP -> steps++;
            case NOT_ENDED -> notEnded++;
        }
        count();
    }

    @Override
    public void rejected(long line, String cause) {
        rejections++;
        listener.rejected(file + ", line " + line + ": " + cause + ".");
        count();
    }

    @Override
    public void note(String sentence) {
        notes.add(sentence.startsWith("Line ") ? file + ": " + sentence : sentence);
    }

    @Override
    public void machine(Resources installed) {
        listener.machine(installed);
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    long notEnded() {
        return notEnded;
    }

    private void count() {
        if (++records % RECORDS_PER_REPORT == 0) {
            listener.progress(records);
        }
    }
}
