package org.batchdeck.connector.slurm.internal.sacct;

import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.batchdeck.connector.driver.LogFormat;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.Attempt;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.batchdeck.connector.slurm.internal.notation.JobStates;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Sorts records into attempts, steps, jobs that have not ended and rejects, and notes what the user should check. */
final class Attempts {
    private static final int MOST_NAMED = 10;

    /** The ends of values that cannot be the start of a longer one. */
    private static final Pattern WHOLE = Pattern.compile(".*(\\d:\\d\\d:\\d\\d|\\.\\d{3}|[A-Za-z])|\\d{10}");

    private final LogFormat.Sink sink;
    private final AttemptReader reader;
    private final Set<String> clusters = new TreeSet<>();
    private final Set<String> strangeStates = new TreeSet<>();
    private @Nullable Layout noted;
    private @Nullable Steps latest;
    private boolean continuationNoted;
    private boolean sawStep;
    private boolean sawJob;

    Attempts(LogFormat.Sink sink, Stamps stamps) {
        this.sink = sink;
        reader = new AttemptReader(stamps);
    }

    void accept(Row row) {
        try {
            sort(row);
        } catch (BadValue e) {
            reject(row.line(), e.clause());
        }
    }

    /** Takes a last line that has no line break. sacct never writes one, so its last value may be cut off. */
    void acceptUnended(Row row) {
        int last = row.layout().size() - 1;
        SacctField field = row.layout().fields().get(last);
        String value = row.cells().get(last);
        Fact fact = field.fact();
        boolean whole = switch (field.kind()) {
            case TIME, DURATION -> WHOLE.matcher(value).matches();
            case STATE -> Kind.STATE.accepts(value) && JobStates.recorded(value) != JobState.UNKNOWN;
            default -> false;
        };
        if (whole || fact == null) {
            accept(row);
        } else if (EnumSet.of(Fact.JOB_NAME, Fact.NODE_LIST, Fact.EXIT_CODE).contains(fact) && !value.isEmpty()) {
            sink.note("Line " + row.line() + " ends the file with no line break; check that its " + field.title()
                    + " is whole.");
            accept(row);
        } else {
            reject(
                    row.line(),
                    "the file ends with no line break, so " + field.title() + " " + Words.quote(value)
                            + " may be cut off; if it is whole, add the line break");
        }
    }

    void reject(long line, String cause) {
        if (latest != null) {
            latest.doubt();
        }
        sink.rejected(line, cause);
    }

    void note(String sentence) {
        sink.note(sentence);
    }

    /** Nothing tells the rest of a last column's text from a stray line, so the user hears of the first. */
    void continued(long line, String column) {
        if (!continuationNoted) {
            continuationNoted = true;
            sink.note("Line " + line + " is no record, and was read as more of the " + column
                    + " above it, as were any later lines like it.");
        }
    }

    void finish() {
        release();
        if (sawStep && !sawJob) {
            sink.note("Every record has a step's id, such as 7.0 or 7.batch, and steps are not jobs.");
        }
        if (clusters.size() > 1) {
            sink.note("The records come from several Slurm clusters (" + String.join(", ", clusters)
                    + "), and are taken as one cluster's; to keep them apart, run sacct -M for each.");
        }
        if (!strangeStates.isEmpty()) {
            sink.note("Records in an unknown state (" + String.join(", ", strangeStates)
                    + ") were skipped as not ended.");
        }
    }

    private void sort(Row row) {
        Fact idColumn = row.layout().id();
        String id = row.text(idColumn);
        if (!JobIds.isId(id)) {
            throw new BadValue(idColumn.title() + " " + Words.quote(id) + " is not a job id");
        }
        if (JobIds.isStep(id) || (latest != null && latest.isRoundedStep(row, id))) {
            if (latest != null) {
                latest.add(row, id);
            }
            sawStep = true;
            sink.skipped(LogFormat.Skip.STEP);
            return;
        }
        sawJob = true;
        release();
        JobState state = state(row);
        if (!state.ended()) {
            sink.skipped(LogFormat.Skip.NOT_ENDED);
            return;
        }
        Attempt attempt = reader.read(row, id, state);
        if (JobIds.isRange(id)) {
            row.read(idColumn, JobIds::tasks)
                    .forEach(task -> sink.attempt(Steps.copy(attempt, task, attempt.outcome())));
        } else {
            latest = new Steps(attempt);
        }
        remember(clusters, row.text(Fact.CLUSTER));
        if (!row.layout().equals(noted)) {
            noted = row.layout();
            noteGaps(row);
        }
    }

    private JobState state(Row row) {
        if (!row.has(Fact.STATE)) {
            return Amounts.absent(row.text(Fact.END)) ? JobState.RUNNING : JobState.COMPLETED;
        }
        JobState state = row.read(Fact.STATE, JobStates::recorded);
        if (state == JobState.UNKNOWN) {
            remember(strangeStates, row.text(Fact.STATE));
        }
        return state;
    }

    private void noteGaps(Row row) {
        if (row.layout().id() != Fact.JOB_ID) {
            sink.note(
                    "There is no JobID column, so tasks of arrays have their own numbers; do not also collect this period, which would count them again.");
        }
        if (!row.has(Fact.STATE)) {
            sink.note("There is no State column, so every record with an End counts as a completed job.");
        }
        if (!row.has(Fact.START) && !row.has(Fact.END)) {
            sink.note("There is no Start or End column, so these jobs count only in totals over all history,"
                    + " and again if they are imported with their times.");
        }
    }

    private void release() {
        if (latest != null) {
            sink.attempt(latest.attempt());
            latest = null;
        }
    }

    private static void remember(Set<String> names, String name) {
        if (!name.isEmpty() && names.size() < MOST_NAMED && !names.contains(name)) {
            names.add(Words.oneLine(name));
        }
    }
}
