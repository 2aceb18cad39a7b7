package org.batchdeck.connector.task;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task.
 *
 * @param runner such as "the agent on head1"
 * @param seconds null when its end was not seen
 * @param failure null when all went well
 */
public record Run(
        Instant time,
        String task,
        String runner,
        @Nullable Double seconds,
        @Nullable Long records,
        String outcome,
        @Nullable String failure) {
    static final String AGENT = "the agent";

    public boolean byAgent() {
        return runner.startsWith(AGENT);
    }

    /** For a log. */
    public String sentence() {
        String took = seconds == null ? "" : String.format(Locale.ROOT, " (%.1f s)", seconds);
        return task + took + ": " + (outcome + (failure == null ? "" : " Failed: " + failure)).strip();
    }
}
