package org.batchdeck.workbench.internal;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.text.Words;

/** Describes selected rows as figures, under a section that names them. */
public final class RowFigures {
    private RowFigures() {}

    public static List<Figure> of(Table rows, ZoneId zone) {
        return rows.size() == 1 ? ofOne(rows, zone) : ofMany(rows);
    }

    private static List<Figure> ofOne(Table row, ZoneId zone) {
        Column first = row.columns().getFirst();
        String heading = first.label() + " " + first.unit().format(row.value(0, 0), zone);
        List<Figure> figures = new ArrayList<>();
        for (Column column : row.columns()) {
            Object value = row.value(0, column.id());
            if (column.id().equals(Field.EXTRA)) {
                for (String item : column.words(value)) {
                    String[] halves = item.split("=", 2);
                    figures.add(Figure.of(heading, halves[0], Unit.TEXT, halves[1]));
                }
            } else if (column.unit() != Unit.STRETCH && (!column.equals(first) || column.target() != null)) {
                // The heading has the row's name already, so it stands again only as a way to its related rows.
                String label = column.equals(first) && column.target() != null
                        ? "Current " + column.target().dataset()
                        : column.label();
                Figure figure = Figure.of(heading, label, column.unit(), value);
                figures.add(column.link(value).map(figure::opening).orElse(figure));
            }
        }
        return figures;
    }

    private static List<Figure> ofMany(Table rows) {
        String heading = Words.count(rows.size(), "row") + " together";
        List<Figure> figures = new ArrayList<>(List.of(Figure.of(heading, "Rows", Unit.COUNT, rows.size())));
        for (Column column : rows.columns()) {
            if (column.additive()) {
                int index = rows.indexOf(column.id());
                Optional<Double> total = IntStream.range(0, rows.size())
                        .mapToObj(row -> rows.value(row, index))
                        .flatMap(value ->
                                value instanceof Number number ? Stream.of(number.doubleValue()) : Stream.empty())
                        .reduce(Double::sum);
                figures.add(Figure.of(heading, column.label(), column.unit(), total.orElse(null)));
            }
        }
        return figures;
    }
}
