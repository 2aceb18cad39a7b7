package org.batchdeck.connector.dataset;

import java.util.List;
import java.util.stream.Stream;

/** A named choice of a dataset's columns, by id. */
public record Preset(String name, List<String> columns) {

    /** @param columns ids separated by spaces */
    public static Preset of(String name, String columns) {
        return new Preset(name, List.of(columns.split(" ")));
    }

    /** Its columns, after the table's first, which says what the rows are, whatever the parameters made it. */
    public List<String> columnsOf(Table table) {
        return Stream.concat(Stream.of(table.columns().getFirst().id()), columns.stream())
                .distinct()
                .toList();
    }
}
