package org.batchdeck.connector.dataset;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.batchdeck.connector.text.NaturalOrder;

/** Sorts a table by one column. Equal rows keep their order, and unknown values come last in either direction. */
public record Sorting(String column, boolean descending) {

    /** {@code cores}, or {@code -cores} for descending. */
    public static Sorting parse(String text) {
        return text.startsWith("-") ? new Sorting(text.substring(1), true) : new Sorting(text, false);
    }

    public Table apply(Table table) {
        record Key(Object value, int row) {}
        int index = table.indexOf(column);
        List<Key> known = new ArrayList<>(table.size());
        IntStream.Builder unknown = IntStream.builder();
        for (int row = 0; row < table.size(); row++) {
            Object value = table.value(row, index);
            value = value instanceof Quantity quantity ? quantity.value() : value;
            if (value == null) {
                unknown.add(row);
            } else {
                known.add(new Key(value, row));
            }
        }
        int direction = descending ? -1 : 1;
        known.sort((a, b) -> direction * compare(a.value(), b.value()));
        return table.rows(IntStream.concat(known.stream().mapToInt(Key::row), unknown.build())
                .toArray());
    }

    private static int compare(Object a, Object b) {
        if (a instanceof Number x && b instanceof Number y) {
            return Double.compare(x.doubleValue(), y.doubleValue());
        }
        if (a instanceof Stretch x && b instanceof Stretch y) {
            return x.from().compareTo(y.from());
        }
        if (a instanceof Track x && b instanceof Track y) {
            return Integer.compare(x.pieces().size(), y.pieces().size());
        }
        if (a instanceof Instant x && b instanceof Instant y) {
            return x.compareTo(y);
        }
        if (a instanceof Number != b instanceof Number) {
            return a instanceof Number ? -1 : 1;
        }
        return a.equals(b) ? 0 : NaturalOrder.compare(a.toString(), b.toString());
    }
}
