package org.batchdeck.connector.dataset;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;
import org.jspecify.annotations.Nullable;

/** Immutable rows under typed columns. Picking rows or columns copies no values. */
public final class Table {
    private final List<Field<Object>> fields;
    private final List<Column> columns;
    private final List<?> rows;
    private final List<Notice> notices;

    private Table(List<Field<Object>> fields, List<?> rows, List<Notice> notices) {
        this.fields = fields;
        this.columns = fields.stream().map(Field::column).toList();
        this.rows = rows;
        this.notices = notices;
    }

    /** A table over objects, which must not change afterwards. */
    @SuppressWarnings("unchecked") // the fields only ever see these rows
    public static <T> Table of(List<Field<T>> fields, List<T> rows) {
        return new Table(fields.stream().map(field -> (Field<Object>) field).toList(), rows, List.of());
    }

    /** A table over rows that hold one value per column. */
    public static Table ofValues(List<Column> columns, List<List<@Nullable Object>> rows) {
        List<Field<List<@Nullable Object>>> fields = new ArrayList<>();
        for (Column column : columns) {
            int index = fields.size();
            fields.add(new Field<>(column, row -> row.get(index)));
        }
        return of(fields, rows);
    }

    public List<Column> columns() {
        return columns;
    }

    public int size() {
        return rows.size();
    }

    public List<Notice> notices() {
        return notices;
    }

    /** The object that a row was made from. */
    public Object source(int row) {
        return rows.get(row);
    }

    public @Nullable Object value(int row, int column) {
        return fields.get(column).getter().get(rows.get(row));
    }

    public @Nullable Object value(int row, String columnId) {
        return value(row, indexOf(columnId));
    }

    /** @throws Fault listing the columns, when none has that id */
    public int indexOf(String columnId) {
        return columns.indexOf(Words.choose("column", columnId, columns, Column::id));
    }

    /** The given rows, in the given order. */
    public Table rows(int[] picked) {
        List<Object> kept = new ArrayList<>(picked.length);
        for (int row : picked) {
            kept.add(rows.get(row));
        }
        return new Table(fields, kept, notices);
    }

    /** The given columns, in the given order. */
    public Table columns(List<String> ids) {
        return new Table(ids.stream().map(id -> fields.get(indexOf(id))).toList(), rows, notices);
    }

    /** With further notices; one that it has already is not repeated. */
    public Table noting(Collection<Notice> more) {
        return new Table(
                fields,
                rows,
                Stream.concat(notices.stream(), more.stream()).distinct().toList());
    }
}
