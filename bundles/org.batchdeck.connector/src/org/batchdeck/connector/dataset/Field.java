package org.batchdeck.connector.dataset;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how to get its value from a row.
 *
 * @param <T> the rows' type
 */
public record Field<T>(Column column, Getter<T> getter) {
    /** The id of the {@link #extra} column. */
    public static final String EXTRA = "extra";

    /** Gives null for unknown. It is called from any thread, the UI's too, so it only looks. */
    @FunctionalInterface
    public interface Getter<T> {
        @Nullable
        Object get(T row);
    }

    public static <T> Field<T> of(String id, String label, Unit unit, Getter<T> getter) {
        return new Field<>(new Column(id, label, unit), getter);
    }

    public Field<T> leadingTo(String dataset, String targetColumn) {
        return new Field<>(column.leadingTo(dataset, targetColumn), getter);
    }

    /** A column of what only one scheduler has, as {@code name=value} items. */
    public static <T> Field<T> extra(Function<T, Map<String, String>> extra) {
        return of(
                EXTRA,
                "From the scheduler",
                Unit.LIST,
                row -> extra.apply(row).entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + entry.getValue())
                        .sorted()
                        .toList());
    }

    public Field<T> labelled(String label) {
        return new Field<>(
                new Column(column.id(), label, column.unit(), column.target(), column.additive(), column.folding()),
                getter);
    }

    public Field<T> notAdditive() {
        return new Field<>(column.notAdditive(), getter);
    }

    public Field<T> folding() {
        return new Field<>(
                new Column(column.id(), column.label(), column.unit(), column.target(), column.additive(), true),
                getter);
    }
}
