package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.batchdeck.connector.model.Job;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.JobTimes;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time that may lie partly or wholly in the future, which a table draws on a time axis.
 *
 * @param to null when no end is set
 * @param now when this was seen; what lies before it has happened
 */
public record Stretch(Instant from, @Nullable Instant to, Instant now) {

    /** As ISO 8601 writes an interval, with two dots for an open end. */
    @Override
    public String toString() {
        return from.truncatedTo(ChronoUnit.SECONDS) + "/" + (to == null ? ".." : to.truncatedTo(ChronoUnit.SECONDS));
    }

    /** From its start, real or expected, until its end or its limit. Time spent suspended does not count against that. */
    public static @Nullable Stretch of(Job job, Instant seen) {
        JobTimes times = job.times();
        boolean pending = job.state() == JobState.PENDING;
        Instant start = pending ? job.standing().expectedStart() : times.start();
        if (start == null) {
            return null;
        }
        if (job.state().ended()) {
            return times.end() == null ? null : new Stretch(start, times.end(), seen);
        }
        Instant from = pending && !start.isAfter(seen) ? seen.plusSeconds(1) : start;
        Instant counted = pending || times.runSeconds() == null ? from : seen.minusSeconds(times.runSeconds());
        return new Stretch(from, times.limitSeconds() == null ? null : counted.plusSeconds(times.limitSeconds()), seen);
    }
}
