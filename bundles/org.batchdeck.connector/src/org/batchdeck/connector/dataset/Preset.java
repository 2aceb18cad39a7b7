package org.batchdeck.connector.dataset;

import java.util.List;
import java.util.stream.Stream;

/** A named choice of a dataset's columns, by id. */
public record Preset(String name, List<String> columns) {

    /** @param columns ids separated by spaces */
    public static Preset of(String name, String columns) {
        return new Preset(name, List.of(columns.split(" ")));
    }

    /** Its columns, after {@code cluster} in a table that spans several clusters. */
    public List<String> columnsOf(Table table) {
        boolean spans = table.columns().getFirst().id().equals("cluster") && !columns.contains("cluster");
        return spans ? Stream.concat(Stream.of("cluster"), columns.stream()).toList() : columns;
    }
}
