package org.batchdeck.connector.slurm.internal.sacct;

import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.batchdeck.connector.slurm.internal.notation.NodeLists;
import org.batchdeck.connector.slurm.internal.sacct.Stamps.Stamp;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Works out when an ended attempt was submitted, started and ended, from whichever of these its record has. */
final class Timeline {
    private final Function<String, @Nullable Stamp> parser;

    Timeline(Stamps stamps) {
        parser = stamps::parse;
    }

    JobTimes of(Row row, JobState state, @Nullable Integer cores) {
        Stamp submit = stamp(row, Fact.SUBMIT);
        Stamp eligible = stamp(row, Fact.ELIGIBLE);
        Stamp start = stamp(row, Fact.START);
        Stamp end = stamp(row, Fact.END);
        Long run = row.seconds(Fact.ELAPSED, Fact.ELAPSED_RAW, 1);
        long paused = Objects.requireNonNullElse(row.seconds(Fact.SUSPENDED), 0L);
        Instant started = start == null ? null : Instant.ofEpochSecond(start.earlier());
        Instant ended = end == null ? null : Instant.ofEpochSecond(end.earlier());
        if (start != null && end != null) {
            Span span = span(start, end, submit, run == null ? 0 : run + paused);
            if (span.length() < 0 && (run == null || run > 0)) {
                throw new BadValue("End " + Words.quote(row.text(Fact.END)) + " is before Start "
                        + Words.quote(row.text(Fact.START)));
            }
            // Slurm can leave the planned start in the record of a job that was cancelled before it.
            started = span.length() < 0 ? null : Instant.ofEpochSecond(span.start());
            ended = Instant.ofEpochSecond(span.end());
            run = run != null ? run : Long.valueOf(Math.max(0, span.length() - paused));
        }
        boolean noTimeSpent = run == null ? started == null && row.has(Fact.START) : run == 0;
        if (noTimeSpent && ((started == null && row.has(Fact.START)) || heldNothing(row, state, cores))) {
            ended = row.has(Fact.END) ? ended : started;
            started = null;
            run = 0L;
        } else if (run != null && started == null && ended != null) {
            started = ended.minusSeconds(run + paused);
        } else if (run != null && started != null && !row.has(Fact.END)) {
            ended = started.plusSeconds(run + paused);
        }
        if (started != null
                && ended != null
                && run != null
                && submit != null
                && submit.earlier() > started.getEpochSecond()
                && submit.earlier() <= ended.getEpochSecond()) {
            // After a resize, the record has the new size, the resize as Submit, and Start and Elapsed of the whole
            // job.
            run = Math.max(0, run - (submit.earlier() - started.getEpochSecond()));
            started = Instant.ofEpochSecond(submit.earlier());
        }
        Instant waitedUntil = started != null ? started : ended;
        Instant released = eligible == null ? null : eligible.notAfter(waitedUntil);
        // A job that was cancelled before its begin time keeps that time, which never came, as Eligible.
        boolean forecast = started == null && released != null && ended != null && released.isAfter(ended);
        return new JobTimes(
                submit == null ? null : submit.notAfter(waitedUntil),
                forecast ? null : released,
                started,
                ended,
                run,
                row.seconds(Fact.TIMELIMIT, Fact.TIMELIMIT_RAW, 60));
    }

    /** Older releases give a job that was cancelled in the queue a Start, equal to its End. */
    private static boolean heldNothing(Row row, JobState state, @Nullable Integer cores) {
        String nodes = row.text(Fact.NODE_LIST);
        if (!nodes.isEmpty()) {
            return nodes.equals(NodeLists.NONE);
        }
        return (cores != null && cores == 0) || state == JobState.CANCELLED;
    }

    private record Span(long start, long end) {
        long length() {
            return end - start;
        }
    }

    /** Of the readings that keep the events in order, the one closest to the expected length, and then the earliest. */
    private static Span span(Stamp start, Stamp end, @Nullable Stamp submit, long expected) {
        Span first = new Span(start.earlier(), end.earlier());
        if (start.earlier() == start.later() && end.earlier() == end.later()) {
            return first;
        }
        return Stream.of(
                        first,
                        new Span(start.earlier(), end.later()),
                        new Span(start.later(), end.later()),
                        new Span(start.later(), end.earlier()))
                .min(Comparator.comparing((Span span) -> span.length() < 0)
                        .thenComparing(span -> span.length() < expected)
                        .thenComparing(span -> Math.abs(span.length() - expected))
                        .thenComparing(span -> submit != null && span.start() < submit.earlier())
                        .thenComparing(Span::start))
                .orElseThrow();
    }

    private @Nullable Stamp stamp(Row row, Fact fact) {
        return row.has(fact) ? row.<@Nullable Stamp>read(fact, parser) : null;
    }
}
