package org.batchdeck.ui.table;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Shares a table's width among its columns. */
final class ColumnWidths {
    private static final int NARROWEST_TEXT = 110;
    private static final int WIDEST_WHEN_SCROLLING = 260;

    private ColumnWidths() {}

    /**
     * Narrows the widest of the columns that may yield, if that saves scrolling sideways.
     *
     * @param wanted each column's natural width
     */
    static int[] within(int available, int[] wanted, IntPredicate yields) {
        for (int cap = IntStream.of(wanted).max().orElse(0); cap >= NARROWEST_TEXT; cap--) {
            int widest = cap;
            int[] widths = IntStream.range(0, wanted.length)
                    .map(column -> yields.test(column) ? Math.min(widest, wanted[column]) : wanted[column])
                    .toArray();
            if (IntStream.of(widths).sum() <= available) {
                return widths;
            }
        }
        return IntStream.range(0, wanted.length)
                .map(column -> yields.test(column) ? Math.min(WIDEST_WHEN_SCROLLING, wanted[column]) : wanted[column])
                .toArray();
    }
}
