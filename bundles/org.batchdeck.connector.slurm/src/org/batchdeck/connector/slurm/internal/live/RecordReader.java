package org.batchdeck.connector.slurm.internal.live;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.sacct.Transcript;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Hands the rows of one sacct call to the reader of imports, so that a collected job is the same as an imported one. */
final class RecordReader implements LogFormat.Sink {
    private final List<RecordField> fields;
    private final Consumer<Attempt> sink;
    private final Transcript transcript;
    private final Map<String, String> cells = new HashMap<>();
    private String id = "";

    private @Nullable JobState open;

    RecordReader(List<RecordField> fields, Consumer<Attempt> sink) {
        this.fields = fields;
        this.sink = sink;
        transcript = new Transcript(fields.stream().map(RecordField::title).toList(), this);
    }

    /** Takes a job's row, or that of one of its steps. Jobs that have not ended are left out. */
    void add(Listing<RecordField> row) {
        take(row);
        transcript.add(0, cells);
    }

    /** Takes a job that had started by a moment and has not ended, with its run time up to then. */
    void addOpen(Listing<RecordField> row, Instant moment) {
        Instant start = row.time(RecordField.START);
        if (start == null || start.isAfter(moment) || row.time(RecordField.END) != null) {
            return;
        }
        take(row);
        open = row.text(RecordField.STATE).equals("SUSPENDED") ? JobState.SUSPENDED : JobState.RUNNING;
        long run = Math.min(
                Objects.requireNonNullElse(row.parsed(RecordField.ELAPSED, Amounts::whole), 0L),
                Duration.between(start, moment).toSeconds());
        // That reader takes only what has ended.
        cells.put(RecordField.STATE.title(), "COMPLETED");
        cells.put(RecordField.END.title(), Long.toString(moment.getEpochSecond()));
        cells.put(RecordField.ELAPSED.title(), Long.toString(run));
        transcript.add(0, cells);
    }

    void finish() {
        transcript.finish();
    }

    private void take(Listing<RecordField> row) {
        if (!row.text(RecordField.NUMBER).contains(".")) {
            finish();
            id = row.text(RecordField.ID);
            open = null;
        }
        fields.forEach(field -> cells.put(field.title(), row.text(field)));
    }

    @Override
    public void attempt(Attempt read) {
        JobState state = open;
        JobTimes times = read.times();

        sink.accept(new Attempt(
                read.id(),
                read.name(),
                state == null ? read.state() : state,
                read.role(),
                read.credentials(),
                read.allocated(),
                read.requestedCores(),
                state == null
                        ? times
                        : new JobTimes(
                                times.submit(),
                                times.eligible(),
                                times.start(),
                                null,
                                times.runSeconds(),
                                times.limitSeconds()),
                state == null
                        ? read.outcome()
                        : new Attempt.Outcome(null, null, null, read.outcome().backfilled()),
                read.hosts(),
                read.template(),
                read.requestedQos(),
                read.billing()));
    }

    @Override
    public void rejected(long line, String cause) {
        throw Fault.failed("Slurm's record of job " + Words.oneLine(id) + " cannot be read: " + cause + ".");
    }

    @Override
    public void skipped(LogFormat.Skip why) {
        // Steps are in their job's figures.
    }

    @Override
    public void note(String sentence) {
        // Notes are about columns and time zones, which are chosen here.
    }
}
