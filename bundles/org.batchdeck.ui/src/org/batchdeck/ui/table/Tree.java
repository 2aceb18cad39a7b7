package org.batchdeck.ui.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;

/**
 * The rows of a table whose first column holds paths, each under its parent.
 *
 * @param rows those that pass the filter and their ancestors, each before its children
 * @param branches one for each of them
 */
record Tree(Table rows, List<Branch> branches) {
    /** A tree of no more rows starts wholly unfolded. */
    private static final int SMALL = 30;

    private static final String ALL = "all";
    private static final String NONE = "none";

    /**
     * @param end the row after its last descendant
     * @param toggle what {@link Arrangement#toggled} takes to fold or unfold it
     * @param matches false for one that is only there as an ancestor
     */
    record Branch(String label, int depth, int end, boolean forks, boolean unfolded, boolean matches, String toggle) {}

    /** @param order sorts siblings */
    static Tree of(Table source, Table matching, UnaryOperator<Table> order, Arrangement wanted) {
        Set<String> matches = pathsOf(matching);
        boolean whole = matching.size() == source.size();
        Table sorted = order.apply(whole ? source : withAncestors(source, matches));
        Set<String> present = whole ? matches : pathsOf(sorted);
        Map<String, List<Integer>> children = new HashMap<>();
        for (int row = 0; row < sorted.size(); row++) {
            String parent = Column.parentOf(pathOf(sorted, row));
            children.computeIfAbsent(present.contains(parent) ? parent : "", key -> new ArrayList<>())
                    .add(row);
        }
        Walk walk = new Walk(sorted, children, matches, wanted, new ArrayList<>(), IntStream.builder());
        walk.below("", 0);
        return new Tree(sorted.rows(walk.order.build().toArray()), walk.branches);
    }

    /** What {@link Arrangement#unfolded} holds when all is unfolded, or all folded. */
    static Set<String> everything(Arrangement now, boolean unfolded) {
        return Set.of(toggleOf(now, unfolded ? ALL : NONE));
    }

    /** The rows that no folded ancestor hides. */
    int[] lines() {
        return IntStream.iterate(
                        0,
                        row -> row < branches.size(),
                        row -> branches.get(row).unfolded ? row + 1 : branches.get(row).end)
                .toArray();
    }

    /** A filter starts with all of its matches in sight, and leaves the folds of the whole tree as they were. */
    private static String toggleOf(Arrangement now, String what) {
        return now.filter().strip() + "\n" + what;
    }

    private static Table withAncestors(Table source, Set<String> paths) {
        Set<String> kept = new HashSet<>();
        for (String path : paths) {
            String at = path;
            while (!at.isEmpty() && kept.add(at)) {
                at = Column.parentOf(at);
            }
        }
        return source.rows(IntStream.range(0, source.size())
                .filter(row -> kept.contains(pathOf(source, row)))
                .toArray());
    }

    private static Set<String> pathsOf(Table rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> pathOf(rows, row))
                .collect(Collectors.toSet());
    }

    private static String pathOf(Table rows, int row) {
        return String.valueOf(rows.value(row, 0));
    }

    private record Walk(
            Table sorted,
            Map<String, List<Integer>> children,
            Set<String> matches,
            Arrangement wanted,
            List<Branch> branches,
            IntStream.Builder order) {
        void below(String parent, int depth) {
            for (int row : children.getOrDefault(parent, List.of())) {
                String path = pathOf(sorted, row);
                int at = branches.size();
                order.add(row);
                branches.add(new Branch(Column.leafOf(path), depth, at + 1, false, false, matches.contains(path), ""));
                if (children.containsKey(path)) {
                    below(path, depth + 1);
                    String toggle = toggleOf(wanted, Column.STEP + path);
                    boolean deep = depth == 0
                            && branches.subList(at, branches.size()).stream().anyMatch(one -> one.depth > 1);
                    boolean unfolded = atFirst(deep) != wanted.unfolded().contains(toggle);
                    branches.set(
                            at,
                            new Branch(
                                    Column.leafOf(path),
                                    depth,
                                    branches.size(),
                                    true,
                                    unfolded,
                                    matches.contains(path),
                                    toggle));
                }
            }
        }

        /** @param deep a root with more than one level below it, which folded would hide the whole hierarchy */
        private boolean atFirst(boolean deep) {
            return !wanted.unfolded().contains(toggleOf(wanted, NONE))
                    && (deep
                            || sorted.size() <= SMALL
                            || !wanted.filter().isBlank()
                            || wanted.unfolded().contains(toggleOf(wanted, ALL)));
        }
    }
}
