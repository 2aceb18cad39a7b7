package org.batchdeck.connector.store.internal.query;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.batchdeck.connector.history.Dimension;
import org.batchdeck.connector.store.internal.engine.Sql;
import org.jspecify.annotations.Nullable;

/** Splits amounts at the edges of periods. The engine only sums attempts into {@link Bundle}s, and never repeats one. */
final class Spreading {

    private static final int OWN_COLUMNS = 5;

    private final Slots slots;
    private final List<Dimension> by;
    private final List<Formula.Spread> formulas;
    private final long origin;

    /** What one group has in one period. */
    private static final class Cell {
        private final double[] sums;
        private final boolean[] known;
        private boolean active;

        Cell(int formulas) {
            sums = new double[formulas];
            known = new boolean[formulas];
        }
    }

    Spreading(Slots slots, List<Dimension> by, List<Formula.Spread> formulas) {
        this.slots = slots;
        this.by = by;
        this.formulas = formulas;
        origin = slots.whole() ? 0 : slots.get(0).span().to();
    }

    /** Gives each group that has an attempt in a period a value for each formula. */
    void run(Sql sql, Phase phase, String attempts, BiConsumer<Group, @Nullable Number[]> result) {
        Map<List<@Nullable String>, List<Bundle>> lines = new HashMap<>();
        sql.scan(
                row -> lines.computeIfAbsent(Keys.read(by, row), values -> new ArrayList<>())
                        .add(bundle(row)),
                "%s",
                query(phase, attempts));
        @Nullable Cell[] cells = new Cell[slots.periods()];
        List<Integer> filled = new ArrayList<>();
        for (Map.Entry<List<@Nullable String>, List<Bundle>> line : lines.entrySet()) {
            line.getValue().forEach(bundle -> spread(bundle, cells, filled));
            for (int period : filled) {
                result.accept(new Group(period, line.getKey()), numbers(Objects.requireNonNull(cells[period])));
                cells[period] = null;
            }
            filled.clear();
        }
    }

    private String query(Phase phase, String attempts) {
        boolean whole = slots.whole();
        String since = whole ? "0" : "since";
        String until = whole ? "0" : "until";
        List<String> keys = new ArrayList<>(by.stream().map(Keys::of).toList());
        keys.addAll(List.of("first_slot", "last_slot", "pause"));
        List<String> columns = new ArrayList<>(keys);
        columns.add(whole ? "true" : "bool_or(closes)");
        columns.add(Sql.fill("max(CASE WHEN active THEN %s END)", until));
        for (Formula.Spread formula : formulas) {
            columns.add(Sql.fill(
                    "sum(CASE WHEN active THEN %1$s END), sum(%2$s), sum(%2$s * (%3$s - (%4$s))),"
                            + " max(CASE WHEN active AND %1$s IS NOT NULL THEN %5$s END)",
                    formula.total(), whole ? "0" : formula.rate(), since, origin, until));
        }
        return Sql.fill(
                """
                SELECT %s FROM (
                    SELECT *, CASE WHEN first_slot <> last_slot AND seconds <> until - since
                        THEN concat(since, ' ', until, ' ', seconds) END AS pause
                    FROM (SELECT *, %s AS first_slot, %s AS last_slot FROM (%s) WHERE %s))
                GROUP BY %s""",
                String.join(", ", columns),
                slots.of("since"),
                slots.of("until"),
                phase.of(attempts),
                whole ? "true" : "end_time >= " + slots.span().from(),
                String.join(", ", keys));
    }

    private Bundle bundle(ResultSet row) throws SQLException {
        int at = by.size();
        List<Bundle.Sums> sums = new ArrayList<>(formulas.size());
        for (int column = at + OWN_COLUMNS + 1; sums.size() < formulas.size(); column += 4) {
            sums.add(new Bundle.Sums(
                    row.getDouble(column), row.getDouble(column + 1), row.getDouble(column + 2), end(row, column + 3)));
        }
        String pause = row.getString(at + 3);
        return new Bundle(
                row.getInt(at + 1),
                row.getInt(at + 2),
                pause == null ? null : Bundle.Pause.parse(pause),
                row.getBoolean(at + 4),
                end(row, at + OWN_COLUMNS),
                sums);
    }

    private static long end(ResultSet row, int column) throws SQLException {
        long end = row.getLong(column);
        return row.wasNull() ? Bundle.NEVER : end;
    }

    private void spread(Bundle bundle, @Nullable Cell[] cells, List<Integer> filled) {
        for (int slot = bundle.first(); slot <= bundle.last(); slot++) {
            Window window = slots.get(slot);
            boolean active = bundle.reaches(bundle.activeUntil(), slot, window.span());
            if (window.period() == Slots.NO_PERIOD || !(active || bundle.closes())) {
                continue;
            }
            Cell cell = cells[window.period()];
            if (cell == null) {
                cell = new Cell(formulas.size());
                cells[window.period()] = cell;
                filled.add(window.period());
            }
            cell.active |= active;
            for (int i = 0; i < formulas.size(); i++) {
                Bundle.Sums amount = bundle.sums().get(i);
                if (bundle.reaches(amount.knownUntil(), slot, window.span())) {
                    cell.known[i] = true;
                    cell.sums[i] += bundle.share(amount, slot, window.span(), origin);
                }
            }
        }
    }

    /** 0 over no attempts, but unknown over attempts that all lack the amount. */
    private @Nullable Number[] numbers(Cell cell) {
        @Nullable Number[] numbers = new Number[formulas.size()];
        for (int i = 0; i < numbers.length; i++) {
            if (cell.known[i] || !cell.active) {
                numbers[i] = cell.sums[i] / formulas.get(i).unit();
            }
        }
        return numbers;
    }
}
