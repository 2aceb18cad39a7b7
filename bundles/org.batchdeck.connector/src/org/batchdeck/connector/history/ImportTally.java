package org.batchdeck.connector.history;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.internal.cockpit.JobArchive;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.Resources;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.usage.JobSample;
import org.jspecify.annotations.Nullable;

/** Passes a log's attempts on, and counts the rest. */
final class ImportTally implements JobArchive.Sink {
    private static final int RECORDS_PER_REPORT = 20_000;

    private final Consumer<Attempt> taker;
    private final @Nullable Consumer<JobSample> sampler;
    private final Importer.Listener listener;
    private final Set<String> notes = new LinkedHashSet<>();
    private String file = "";
    private long records;
    private long attempts;
    private long samples;
    private long steps;
    private long notEnded;
    private long rejections;

    /** @param sampler null where samples are of no use */
    ImportTally(Consumer<Attempt> taker, @Nullable Consumer<JobSample> sampler, Importer.Listener listener) {
        this.sampler = sampler;
        this.taker = taker;
        this.listener = listener;
    }

    @Override
    public boolean takesSamples() {
        return sampler != null;
    }

    @Override
    public void sample(JobSample sample) {
        Objects.requireNonNull(sampler).accept(sample);
        // A job may have a million, and the listener's turn is the way to cancel.
        if (++samples % RECORDS_PER_REPORT == 0) {
            listener.progress(records);
        }
    }

    @Override
    public void reading(String name) {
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
        if (samples > 0) {
            notes.add("The jobs come with " + Words.count(samples, "sample") + ", which job metrics shows.");
        }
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
