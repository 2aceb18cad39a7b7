package org.batchdeck.reporting.internal;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.jspecify.annotations.Nullable;

/** A dataset's table as a design sees it: each column twice, as a value and, under {@code ID-text}, as people read it. */
public final class Rows {
    public static final String TEXT = "-text";

    private final Table table;
    private final ZoneId zone;
    private final Lettering lettering;

    Rows(Table table, ZoneId zone, Lettering lettering) {
        this.table = table;
        this.zone = zone;
        this.lettering = lettering;
    }

    /** BIRT's data type of each column, in the order of {@link #row}. */
    public Map<String, String> types() {
        Map<String, String> types = new LinkedHashMap<>();
        for (Column column : table.columns()) {
            Unit unit = column.unit();
            types.put(column.id(), unit.isNumeric() ? "float" : unit == Unit.TIME ? "date-time" : "string");
            types.put(column.id() + TEXT, "string");
        }
        return types;
    }

    public int size() {
        return table.size();
    }

    public List<@Nullable Object> row(int row) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int column = 0; column < table.columns().size(); column++) {
            cells.add(value(row, column));
            cells.add(text(row, column));
        }
        return cells;
    }

    /** A column's value in the first row; null when it is unknown or there are no rows. */
    public @Nullable Object value(String column) {
        int index = table.indexOf(column);
        return size() == 0 ? null : value(0, index);
    }

    /** As {@link #value(String)}, for people. */
    public String text(String column) {
        int index = table.indexOf(column);
        return size() == 0 ? Unit.UNKNOWN : text(0, index);
    }

    /** Whether any row has a value in this column. */
    public boolean knows(String column) {
        int index = table.indexOf(column);
        return IntStream.range(0, size()).anyMatch(row -> table.value(row, index) != null);
    }

    /** Whether a column holds numbers, which align right. */
    public boolean isFigure(String column) {
        Unit unit = table.columns().get(table.indexOf(column)).unit();
        return unit.isNumeric() || unit == Unit.MIXED;
    }

    /** The label of a column, as in the workbench. */
    public String label(String column) {
        return table.columns().get(table.indexOf(column)).label();
    }

    @SuppressWarnings("JavaUtilDate") // BIRT knows no other type for a moment
    private @Nullable Object value(int row, int column) {
        Unit unit = table.columns().get(column).unit();
        return switch (table.value(row, column)) {
            case null -> null;
            case Number number when unit.isNumeric() -> number.doubleValue();
            case Instant time when unit == Unit.TIME -> Date.from(time);
            default -> text(row, column);
        };
    }

    private String text(int row, int column) {
        return lettering.print(table.columns().get(column).unit().format(table.value(row, column), zone));
    }
}
