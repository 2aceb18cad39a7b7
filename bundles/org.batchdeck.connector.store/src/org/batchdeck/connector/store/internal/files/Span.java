package org.batchdeck.connector.store.internal.files;

import java.time.Instant;

/** From {@code from} up to, but without, {@code to}; empty unless they ascend. Attempts count seconds since the epoch,
 * and recordings milliseconds. */
public record Span(long from, long to) {
    /** Beyond every {@link Instant}, yet far from overflow. */
    private static final long FAR = 1L << 60;

    public static final Span ALWAYS = new Span(-FAR, FAR);
    public static final Span NEVER = new Span(FAR, -FAR);

    public long length() {
        return Math.max(0, to - from);
    }

    public boolean meets(Span other) {
        return within(other).length() > 0;
    }

    public Span within(Span other) {
        return new Span(Math.max(from, other.from), Math.min(to, other.to));
    }

    /** The shortest span that holds both. */
    public Span hull(Span other) {
        return new Span(Math.min(from, other.from), Math.max(to, other.to));
    }

    public Span widened(long seconds) {
        return new Span(from - seconds, to + seconds);
    }
}
