package org.batchdeck.connector.dataset;

import java.util.List;
import java.util.stream.Stream;

/** A named choice of a dataset's columns, by id. One that ends in {@code *} stands for all that start so. */
public record Preset(String name, List<String> columns) {

    /** @param columns ids separated by spaces */
    public static Preset of(String name, String columns) {
        return new Preset(name, List.of(columns.split(" ")));
    }

    /** Its columns, after the table's first, which says what the rows are, whatever the parameters made it. */
    public List<String> columnsOf(Table table) {
        return Stream.concat(Stream.of(table.columns().getFirst().id()), namedIn(table).stream())
                .distinct()
                .toList();
    }

    /** Its columns, with those that a {@code *} stands for in this table. */
    public List<String> namedIn(Table table) {
        return columns.stream()
                .flatMap(id -> id.endsWith("*")
                        ? table.columns().stream()
                                .map(Column::id)
                                .filter(other -> other.startsWith(id.substring(0, id.length() - 1)))
                        : Stream.of(id))
                .toList();
    }
}
