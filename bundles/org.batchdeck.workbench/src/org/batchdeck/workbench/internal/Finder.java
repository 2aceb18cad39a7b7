package org.batchdeck.workbench.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Link;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;

/** Finds jobs, nodes, users and the like: whatever names a row of a table, or is a link within it. */
public final class Finder {
    private static final int MOST_PER_COLUMN = 6;

    private Finder() {}

    /** Something found, and the rows that it leads to. */
    public record Found(String label, Link link) {}

    /** In each column the shortest matches come first, so an exact one is never crowded out. */
    public static List<Found> in(String dataset, Table table, String typed) {
        String wanted = typed.strip().toLowerCase(Locale.ROOT);
        List<Found> found = new ArrayList<>();
        for (Column column : table.columns()) {
            int index = table.indexOf(column.id());
            boolean names = index == 0
                    || new Column.Target(dataset, column.id()).equals(column.target())
                    || column.id().equals("name");
            if (names && !wanted.isEmpty()) {
                IntStream.range(0, table.size())
                        // "user ana" has been found by its name already.
                        .filter(row -> !column.id().equals("name")
                                || !String.valueOf(table.value(row, 0)).contains(" " + table.value(row, index)))
                        .mapToObj(row -> table.value(row, index))
                        .flatMap(value -> column.words(value).stream())
                        .filter(word -> word.toLowerCase(Locale.ROOT).contains(wanted))
                        .distinct()
                        .sorted(Comparator.comparingInt(String::length).thenComparing(NaturalOrder::compare))
                        .limit(MOST_PER_COLUMN)
                        .forEach(word -> found.add(new Found(
                                column.label() + " " + Words.oneLine(word),
                                new Link(dataset, Filter.term(column.id(), word)))));
            }
        }
        return found;
    }
}
