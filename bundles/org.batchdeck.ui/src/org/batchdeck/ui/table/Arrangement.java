package org.batchdeck.ui.table;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.ui.Memory;

/**
 * How the user has set a table up.
 *
 * @param columns the ids of those shown; empty for the dataset's first preset
 * @param sort as {@link Sorting#parse} reads it; empty for the dataset's own order
 * @param group a column's id; empty for no grouping, and {@link #FLAT} for not even folding
 * @param unfolded the groups whose rows show
 */
record Arrangement(String filter, List<String> columns, String sort, String group, Set<String> unfolded) {

    static final String FLAT = "-";

    static Arrangement recall(Memory memory, String key) {
        return new Arrangement(
                memory.get(key + ".filter", ""),
                Words.items(memory.get(key + ".columns", "")),
                memory.get(key + ".sort", ""),
                memory.get(key + ".group", ""),
                Set.of());
    }

    void remember(Memory memory, String key) {
        memory.put(key + ".filter", filter);
        memory.put(key + ".columns", String.join(",", columns));
        memory.put(key + ".sort", sort);
        memory.put(key + ".group", group);
    }

    Arrangement filtered(String text) {
        return new Arrangement(text, columns, sort, group, unfolded);
    }

    Arrangement showing(List<String> ids) {
        return new Arrangement(filter, ids, sort, group, unfolded);
    }

    Arrangement sorted(String order) {
        return new Arrangement(filter, columns, order, group, unfolded);
    }

    /** Ascending, then descending, then back to the dataset's own order. */
    Arrangement sortedNext(String column) {
        return sorted(sort.equals(column) ? "-" + column : sort.equals("-" + column) ? "" : column);
    }

    Arrangement grouped(String column) {
        return new Arrangement(filter, columns, sort, column, Set.of());
    }

    Arrangement unfolding(Set<String> names) {
        return new Arrangement(filter, columns, sort, group, names);
    }

    Arrangement toggled(String groupName) {
        Set<String> next = new HashSet<>(unfolded);
        if (!next.remove(groupName)) {
            next.add(groupName);
        }
        return new Arrangement(filter, columns, sort, group, next);
    }
}
