package org.batchdeck.connector.usage;

import java.time.Instant;

/** One call to a {@link Meter}. Its figures were taken at some moment between these two, in milliseconds since the epoch. */
record Look(long began, long ended) {
    /** A slow call may overstate a rate by no more than this leaves. */
    private static final double LEAST_OF_LONGEST = 0.95;

    Instant time() {
        return Instant.ofEpochMilli((began + ended) / 2);
    }

    /** The seconds since an earlier one. Where the calls were slow, nearly the most that they can have been. */
    double since(Look earlier) {
        return Math.max(
                        (began + ended - earlier.began - earlier.ended) / 2.0,
                        (ended - earlier.began) * LEAST_OF_LONGEST)
                / 1000;
    }
}
