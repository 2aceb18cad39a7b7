package org.batchdeck.connector.slurm.internal.sacct;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/**
 * Gives each column its cells. sacct escapes nothing, so a record may have more cells than columns; the surplus goes
 * to the free-text columns in whatever way leaves every other column with a value of its kind.
 */
final class Placement {
    /** The search is quadratic in the surplus. */
    static final int LARGEST_SURPLUS = 500;

    /**
     * One cell for each column, or else the cause.
     *
     * @param cause a clause; empty when there are cells
     */
    record Result(@Nullable Cells cells, String cause) {}

    private final Layout layout;
    private final Cells cells;
    private final int surplus;
    private final Map<Integer, List<Integer>> known = new HashMap<>();

    private Placement(Layout layout, Cells cells) {
        this.layout = layout;
        this.cells = cells;
        surplus = cells.size() - layout.size();
    }

    static Result of(Layout layout, String text) {
        Cells cells = layout.split(text);
        Result result = new Placement(layout, cells).place();
        if (result.cells() == null && cells.size() == layout.size() + 1 && text.endsWith(layout.separator())) {
            Result trimmed = of(
                    layout, text.substring(0, text.length() - layout.separator().length()));
            return trimmed.cells() == null ? result : trimmed;
        }
        return result;
    }

    private Result place() {
        if (surplus < 0
                || surplus > LARGEST_SURPLUS
                || !layout.has(layout.id())
                || choices(0, 0).isEmpty()) {
            return new Result(
                    null,
                    surplus == 0
                            ? misfit()
                            : "it has " + Words.count(cells.size(), "field") + " instead of " + layout.size());
        }
        if (surplus == 0) {
            return new Result(cells, "");
        }
        int[] bounds = new int[layout.size()];
        Set<Integer> shifts = Set.of(0);
        int chosen = 0;
        for (int column = 0; column < layout.size(); column++) {
            Set<Integer> next = new HashSet<>();
            Set<String> values = new HashSet<>();
            for (int before : shifts) {
                for (int after : choices(column, before)) {
                    next.add(after);
                    if (layout.fields().get(column).fact() != null && values.size() < 2) {
                        values.add(cells.span(column + before, column + after + 1));
                    }
                }
            }
            if (values.size() > 1) {
                return new Result(
                        null,
                        "its text holds the separator, so its "
                                + layout.fields().get(column).title()
                                + " is ambiguous; run sacct with another --delimiter");
            }
            shifts = next;
            chosen = choices(column, chosen).getFirst();
            bounds[column] = column + chosen + 1;
        }
        return new Result(cells.grouped(bounds), "");
    }

    /** With this much of the surplus used before the column, how much may be used after it for all the rest to fit. */
    private List<Integer> choices(int column, int before) {
        int key = column * (surplus + 1) + before;
        List<Integer> choices = known.get(key);
        if (choices != null) {
            return choices;
        }
        choices = new ArrayList<>();
        Kind kind = layout.kind(column);
        int most = kind.mayHold(layout.separator()) ? surplus : before;
        for (int after = before; after <= most; after++) {
            // A time between separators is a sign of two records run together, not of a name.
            if (after > before && TimeSpellings.looksLikeTime(cells.get(column + after))) {
                break;
            }
            if ((column + 1 == layout.size()
                            ? after == surplus
                            : !choices(column + 1, after).isEmpty())
                    && (kind == Kind.TEXT || kind.accepts(value(column + before, column + after)))) {
                choices.add(after);
            }
        }
        known.put(key, choices);
        return choices;
    }

    private String value(int first, int last) {
        return first == last ? cells.get(first) : cells.span(first, last + 1);
    }

    private String misfit() {
        return IntStream.range(0, layout.size())
                .filter(column -> !layout.kind(column).accepts(cells.get(column)))
                .mapToObj(
                        column -> layout.fields().get(column).title() + " cannot be " + Words.quote(cells.get(column)))
                .findFirst()
                .orElse("it has no job id");
    }
}
