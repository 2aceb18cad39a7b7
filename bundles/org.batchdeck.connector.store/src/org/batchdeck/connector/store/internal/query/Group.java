package org.batchdeck.connector.store.internal.query;

import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** What a row of an answer is about: the index of a period, and a value for each dimension. */
record Group(int period, List<@Nullable String> values) implements Comparable<Group> {
    private static final Comparator<@Nullable String> UNKNOWN_LAST = Comparator.nullsLast(NaturalOrder::compare);

    @Override
    public int compareTo(Group other) {
        int order = Integer.compare(period, other.period);
        for (int i = 0; order == 0 && i < values.size(); i++) {
            order = UNKNOWN_LAST.compare(values.get(i), other.values.get(i));
        }
        return order;
    }
}
