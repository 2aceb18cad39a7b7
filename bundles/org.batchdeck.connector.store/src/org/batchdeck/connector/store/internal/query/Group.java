package org.batchdeck.connector.store.internal.query;

import java.util.Comparator;
import java.util.List;
import org.batchdeck.connector.text.NaturalOrder;
import org.jspecify.annotations.Nullable;

/** What a row of an answer is about: the index of a period, and a value for each dimension. */
record Group(int period, List<@Nullable String> values) {

    private static final Comparator<@Nullable String> UNKNOWN_LAST = Comparator.nullsLast(NaturalOrder::compare);

    /** The order of groups' values within a period. */
    static int compare(List<@Nullable String> some, List<@Nullable String> others) {
        int order = 0;
        for (int i = 0; order == 0 && i < some.size(); i++) {
            order = UNKNOWN_LAST.compare(some.get(i), others.get(i));
        }
        return order;
    }

    /** Names such as u1 and u2 have hashes so near each other that they would collide with neighbouring periods. */
    @Override
    public int hashCode() {
        return values.hashCode() * 200_003 + period;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Group group && period == group.period && values.equals(group.values);
    }
}
