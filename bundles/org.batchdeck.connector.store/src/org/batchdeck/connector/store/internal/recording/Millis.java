package org.batchdeck.connector.store.internal.recording;

import java.time.Duration;
import java.time.Instant;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/** Times as the recordings keep them: whole milliseconds, rounded down, and never near overflow. */
final class Millis {
    private static final long MOST_SECONDS = Span.ALWAYS.to() / 2000;

    private Millis() {}

    static long of(Instant time) {
        return of(time.getEpochSecond(), time.getNano());
    }

    /** At least one. */
    static long length(Duration duration) {
        if (!duration.isPositive()) {
            throw Fault.badInput("A length of time must be more than zero, but is " + duration + ".");
        }
        return Math.max(1, of(duration.getSeconds(), duration.getNano()));
    }

    /** A null end is open. */
    static Span span(@Nullable Instant from, @Nullable Instant to) {
        return new Span(of(from == null ? Instant.MIN : from), of(to == null ? Instant.MAX : to));
    }

    private static long of(long seconds, int nanos) {
        return Math.clamp(seconds, -MOST_SECONDS, MOST_SECONDS) * 1000 + nanos / 1_000_000;
    }
}
