package org.batchdeck.connector.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A range of job sizes or run times. The labels of a dimension's buckets ascend in natural order.
 *
 * @param most included; null for no bound
 */
public record Bucket(String label, long least, @Nullable Long most) {

    /** Cores, with each bucket but the last ending at one of these. */
    static List<Bucket> sizes(long... mosts) {
        List<Bucket> buckets = new ArrayList<>();
        long least = 1;
        for (long most : mosts) {
            buckets.add(new Bucket(least == most ? Long.toString(most) : least + "-" + most, least, most));
            least = most + 1;
        }
        buckets.add(new Bucket(least + "+", least, null));
        return List.copyOf(buckets);
    }

    /** Seconds, with each bucket but the last ending just before one of these minutes. */
    static List<Bucket> durations(long... minutes) {
        List<Bucket> buckets = new ArrayList<>();
        long from = 0;
        for (long to : minutes) {
            buckets.add(new Bucket(clock(from) + "-" + clock(to), from * 60, to * 60 - 1));
            from = to;
        }
        buckets.add(new Bucket(clock(from) + "+", from * 60, null));
        return List.copyOf(buckets);
    }

    private static String clock(long minutes) {
        return String.format(Locale.ROOT, "%d:%02d", minutes / 60, minutes % 60);
    }
}
