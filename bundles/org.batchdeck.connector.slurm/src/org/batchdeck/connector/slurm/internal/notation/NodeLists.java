package org.batchdeck.connector.slurm.internal.notation;

import org.batchdeck.connector.Limits;
import org.batchdeck.connector.log.Numbers;
import org.batchdeck.connector.model.HostList;
import org.jspecify.annotations.Nullable;

/** Checks a job's node list without expanding it, which would cost more than all the rest of its record. */
public final class NodeLists {
    /** What sacct prints for a job that never had nodes. */
    public static final String NONE = "None assigned";

    private static final int LARGEST_INDEX_DIGITS = 9;

    private NodeLists() {}

    /** The text if {@link HostList} can expand it; null if it is anything else, such as {@link #NONE}. */
    public static @Nullable String valid(String list) {
        if (Amounts.absent(list)) {
            return null;
        }
        double earlier = 0;
        double current = 1;
        int at = 0;
        while (at < list.length()) {
            char c = list.charAt(at++);
            if (c == ',') {
                earlier += current;
                current = 1;
            } else if (c == '[') {
                int close = list.indexOf(']', at);
                current *= close < 0 ? 0 : entries(list, at, close);
                if (current == 0) {
                    return null;
                }
                at = close + 1;
            } else if (!Character.isLetterOrDigit(c) && c != '-' && c != '_' && c != '.') {
                return null;
            }
        }
        return earlier + current > Limits.RANGE ? null : list;
    }

    /** How many numbers a bracket holds; 0 if it is malformed. */
    private static long entries(String list, int open, int close) {
        long entries = 0;
        for (int from = open, to; from <= close; from = to + 1) {
            int dash = Numbers.endOfDigits(list, from);
            boolean range = list.charAt(dash) == '-';
            to = range ? Numbers.endOfDigits(list, dash + 1) : dash;
            long first = Numbers.digits(list, from, dash);
            long last = range ? Numbers.digits(list, dash + 1, to) : first;
            if (first < 0
                    || last < first
                    || Math.max(dash - from, to - dash - 1) > LARGEST_INDEX_DIGITS
                    || (to < close && list.charAt(to) != ',')) {
                return 0;
            }
            entries += last - first + 1;
        }
        return entries;
    }
}
