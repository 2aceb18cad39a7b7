package org.batchdeck.diagnostics.internal.trigger;

import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that a look at the cluster shows to have happened, to be so, or to be coming.
 *
 * @param subject a job's id, a node's name and so on
 * @param time when it happened or will; for a state, when it began, if that is known
 * @param span a reservation's, which tells its repeats apart
 * @param data its row, by the columns' ids
 */
record Event(
        String subject,
        Nature nature,
        @Nullable Instant time,
        @Nullable Span span,
        Supplier<Map<String, String>> data) {
    /** The end of what has none. */
    static final Instant NEVER = Instant.parse("9000-01-01T00:00:00Z");

    static final String HOSTS = "hosts";

    /** It decides what becomes of an event that a later look no longer shows. */
    enum Nature {
        /** It stays true. */
        PAST,
        /** It is called off. */
        FORECAST,
        /** A reservation's start or end: it has happened if its time has come. */
        SCHEDULED,
        /** It is over, and may come again. */
        STATE
    }

    record Span(Instant from, Instant until) {}
}
