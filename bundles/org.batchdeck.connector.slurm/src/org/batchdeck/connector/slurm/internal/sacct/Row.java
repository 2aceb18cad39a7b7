package org.batchdeck.connector.slurm.internal.sacct;

import java.util.function.Function;
import org.batchdeck.connector.log.BadValue;
import org.batchdeck.connector.slurm.internal.notation.Amounts;
import org.jspecify.annotations.Nullable;

/** One record, with a cell for each column. A field that the log lacks reads as empty. */
record Row(Layout layout, Cells cells, long line) {
    boolean has(Fact fact) {
        return layout.has(fact);
    }

    String text(Fact fact) {
        int column = layout.column(fact);
        return column < 0 ? "" : cells.get(column);
    }

    @Nullable
    String word(Fact fact) {
        String text = text(fact);
        return text.isEmpty() ? null : text;
    }

    /** @throws BadValue that names the column */
    <T extends @Nullable Object> T read(Fact fact, Function<String, T> parser) {
        try {
            return parser.apply(text(fact));
        } catch (BadValue e) {
            throw new BadValue(fact.title() + " " + e.clause());
        }
    }

    /** The first of two fields that has a value. */
    @Nullable
    Integer count(Fact preferred, Fact other) {
        Integer count = count(preferred);
        return count != null ? count : count(other);
    }

    @Nullable
    Integer count(Fact fact) {
        return has(fact) ? this.<@Nullable Integer>read(fact, Amounts::count) : null;
    }

    /** A duration, or else its raw twin, which counts units of that many seconds. */
    @Nullable
    Long seconds(Fact clock, Fact raw, int unit) {
        Long seconds = seconds(clock);
        if (seconds != null || !has(raw)) {
            return seconds;
        }
        Integer units = count(raw);
        return units == null ? null : Long.valueOf((long) units * unit);
    }

    @Nullable
    Long seconds(Fact fact) {
        return has(fact) ? this.<@Nullable Long>read(fact, Amounts::wholeSeconds) : null;
    }
}
