package org.batchdeck.ui.table;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Sorting;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;

/**
 * A table as arranged: filtered, sorted and grouped into the lines on the screen. Made in the background.
 *
 * @param source all rows
 * @param rows those that pass the filter, in order, with all columns
 * @param shown the indices of the columns on the screen
 * @param lines for each line a row, or the complement of a group's index
 * @param problem why the filter could not be applied; no rows pass it then
 * @param tree null unless the rows are shown as one
 */
record Lines(
        Table source,
        Arrangement arrangement,
        Table rows,
        int[] shown,
        int[] lines,
        List<Group> groups,
        @Nullable String problem,
        @Nullable Tree tree) {

    /**
     * A heading, and the rows {@code [from, to)} under it.
     *
     * @param cells of a {@link Fold}, a value for each column on the screen; none for a plain heading
     */
    record Group(String name, int from, int to, boolean unfolded, List<@Nullable Object> cells) {
        boolean isFold() {
            return !cells.isEmpty();
        }
    }

    static Lines none(Arrangement arrangement) {
        return of(Table.ofValues(List.of(), List.of()), arrangement.filtered(""), List.of(), ZoneOffset.UTC);
    }

    /** Remembered columns that the table no longer has are passed over. */
    static Lines of(Table source, Arrangement wanted, List<Preset> presets, ZoneId zone) {
        List<String> ids = source.columns().stream().map(Column::id).toList();
        Table rows;
        String problem = null;
        try {
            rows = Filter.apply(wanted.filter(), source, zone);
        } catch (Fault fault) {
            rows = source.rows(new int[0]);
            problem = fault.sentence();
        }
        Sorting sorting = Sorting.parse(wanted.sort());
        UnaryOperator<Table> order = ids.contains(sorting.column()) ? sorting::apply : UnaryOperator.identity();
        List<String> chosen = wanted.columns().stream().filter(ids::contains).toList();
        if (chosen.isEmpty()) {
            chosen = presets.isEmpty() ? ids : presets.getFirst().columnsOf(source);
        }
        // The first column names the row, so it is always there.
        int[] shown = Stream.concat(ids.stream().limit(1), chosen.stream())
                .distinct()
                .mapToInt(ids::indexOf)
                .toArray();
        int folding = IntStream.range(0, ids.size())
                .filter(index -> source.columns().get(index).folding())
                .findFirst()
                .orElse(-1);
        if (folding == 0 && !ids.contains(wanted.group()) && !wanted.group().equals(Arrangement.FLAT)) {
            Tree tree = Tree.of(source, rows, order, wanted);
            return new Lines(source, wanted, tree.rows(), shown, tree.lines(), List.of(), problem, tree);
        }
        rows = order.apply(rows);
        List<Group> groups = List.of();
        if (ids.contains(wanted.group())) {
            rows = new Sorting(
                            wanted.group(),
                            sorting.descending() && sorting.column().equals(wanted.group()))
                    .apply(rows);
            groups = groupsOf(rows, ids.indexOf(wanted.group()), wanted.unfolded(), zone);
        } else if (folding >= 0 && !wanted.group().equals(Arrangement.FLAT)) {
            rows = Fold.gathered(rows, folding);
            groups = foldsOf(rows, folding, shown, wanted.unfolded(), zone);
        }
        IntStream.Builder lines = IntStream.builder();
        int next = 0;
        for (int index = 0; index < groups.size(); index++) {
            Group group = groups.get(index);
            IntStream.range(next, group.from()).forEach(lines);
            lines.add(~index);
            next = group.unfolded() ? group.from() : group.to();
        }
        IntStream.range(next, rows.size()).forEach(lines);
        return new Lines(source, wanted, rows, shown, lines.build().toArray(), groups, problem, null);
    }

    int size() {
        return lines.length;
    }

    Column column(int position) {
        return rows.columns().get(shown[position]);
    }

    List<String> shownIds() {
        return IntStream.range(0, shown.length)
                .mapToObj(position -> column(position).id())
                .toList();
    }

    /** Null for a line that is a row. */
    @Nullable
    Group group(int line) {
        return lines[line] < 0 ? groups.get(~lines[line]) : null;
    }

    /** Null unless the rows are a tree. */
    Tree.@Nullable Branch branch(int line) {
        return tree == null || line < 0 ? null : tree.branches().get(lines[line]);
    }

    @Nullable
    Object value(int line, int position) {
        if (position == 0 && branch(line) instanceof Tree.Branch branch) {
            return branch.label();
        }
        Group group = group(line);
        return group == null
                ? rows.value(lines[line], shown[position])
                : group.isFold() ? group.cells().get(position) : null;
    }

    /** What stays the same about a line from one refresh to the next. */
    Object key(int line) {
        Group group = group(line);
        return group != null ? List.of(group.name()) : Objects.requireNonNullElse(rows.value(lines[line], 0), "");
    }

    /** The rows on these lines; a heading stands for all of its group. */
    Table rowsOn(BitSet picked) {
        BitSet chosen = new BitSet();
        picked.stream().forEach(line -> {
            Group group = group(line);
            if (group == null) {
                chosen.set(lines[line]);
            } else {
                chosen.set(group.from(), group.to());
            }
        });
        return rows.rows(chosen.stream().toArray());
    }

    private static List<Group> groupsOf(Table sorted, int column, Set<String> unfolded, ZoneId zone) {
        List<Group> groups = new ArrayList<>();
        Unit unit = sorted.columns().get(column).unit();
        for (int from = 0, to = 1; from < sorted.size(); to++) {
            if (to == sorted.size() || !Objects.equals(sorted.value(from, column), sorted.value(to, column))) {
                String name = unit.format(sorted.value(from, column), zone);
                groups.add(new Group(name, from, to, unfolded.contains(name), List.of()));
                from = to;
            }
        }
        return groups;
    }

    private static List<Group> foldsOf(Table gathered, int column, int[] shown, Set<String> unfolded, ZoneId zone) {
        List<Group> folds = new ArrayList<>();
        for (Group run : groupsOf(gathered, column, unfolded, zone)) {
            if (run.to() - run.from() > 1 && gathered.value(run.from(), column) != null) {
                List<@Nullable Object> cells =
                        new ArrayList<>(List.of(run.name() + " ×" + Unit.COUNT.format(run.to() - run.from(), zone)));
                IntStream.of(shown)
                        .skip(1)
                        .forEach(index -> cells.add(Fold.summary(gathered, run.from(), run.to(), index, zone)));
                folds.add(new Group(run.name(), run.from(), run.to(), run.unfolded(), cells));
            }
        }
        return folds;
    }
}
