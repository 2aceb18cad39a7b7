package org.batchdeck.connector.store.internal.query;

import java.util.List;
import org.batchdeck.connector.store.internal.files.Span;
import org.jspecify.annotations.Nullable;

/**
 * Attempts of one group whose phases begin in one slot and end in one slot. Amounts are linear in time, so a few sums
 * say how much falls in each slot between, however many attempts and slots there are. For whole amounts, such as
 * cores, the result is exact: only what is held across an edge, so at one time, is multiplied by a moment.
 *
 * @param pause shared by all of them if they were suspended and cross an edge; else null
 * @param activeUntil the latest end of a phase that is active
 */
record Bundle(int first, int last, @Nullable Pause pause, boolean closes, long activeUntil, List<Sums> sums) {

    /** In place of an end, when there is none. */
    static final long NEVER = Long.MIN_VALUE;

    /** A phase that counts for other than the seconds between its ends. They are cut whole, so that they add up. */
    record Pause(long since, long until, long seconds) {

        static Pause parse(String text) {
            String[] parts = text.split(" ", 3);
            return new Pause(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
        }

        long before(long moment) {
            return seconds * (Math.clamp(moment, since, until) - since) / (until - since);
        }
    }

    /**
     * Over the attempts that give one amount.
     *
     * @param moment the sum of each one's rate times its beginning, counted from an origin
     * @param knownUntil the latest end among them
     */
    record Sums(double total, double rate, double moment, long knownUntil) {}

    /** Whether some of the phases, of which the latest has this end, take up part of one of the bundle's slots. */
    boolean reaches(long until, int slot, Span span) {
        return until != NEVER && (slot == first || until > span.from());
    }

    /** How much of an amount falls in one of the bundle's slots. */
    double share(Sums amount, int slot, Span span, long origin) {
        if (first == last) {
            return amount.total();
        }
        if (pause != null) {
            return pause.seconds() == 0 && slot == first
                    ? amount.total()
                    : amount.rate() * (pause.before(span.to()) - pause.before(span.from()));
        }
        if (slot == first) {
            return amount.rate() * (span.to() - origin) - amount.moment();
        }
        return slot < last
                ? amount.rate() * span.length()
                : amount.total() - (amount.rate() * (span.from() - origin) - amount.moment());
    }
}
