package org.batchdeck.organization.internal.budget;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Amounts that are added day after day, and summed over any days at once. */
final class DayTotals {
    private final NavigableMap<LocalDate, BigDecimal> running = new TreeMap<>();
    private final NavigableSet<LocalDate> unpriced = new TreeSet<>();

    /** @param day not before the last one */
    void add(LocalDate day, Spend spend, Budget budget) {
        running.put(day, before(LocalDate.MAX).add(spend.in(budget)));
        if (spend.unpriced() && budget.inMoney()) {
            unpriced.add(day);
        }
    }

    BigDecimal in(Budget.Span days) {
        return before(days.until()).subtract(before(days.from()));
    }

    boolean isUnpricedIn(Budget.Span days) {
        return unpriced.ceiling(days.from()) instanceof LocalDate day && days.holds(day);
    }

    private BigDecimal before(LocalDate day) {
        Map.Entry<LocalDate, BigDecimal> last = running.lowerEntry(day);
        return last == null ? BigDecimal.ZERO : last.getValue();
    }
}
