package org.batchdeck.connector.dataset;

import org.jspecify.annotations.Nullable;

/**
 * A column, and how to get its value from a row.
 *
 * @param <T> the rows' type
 */
public record Field<T>(Column column, Getter<T> getter) {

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
}
