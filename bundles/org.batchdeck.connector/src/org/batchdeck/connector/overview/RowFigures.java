package org.batchdeck.connector.overview;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Column;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Preset;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.text.Words;

/** Describes selected rows as figures, under a section that names them. */
public final class RowFigures {
    private RowFigures() {}

    public static List<Figure> of(Table rows, ZoneId zone) {
        return rows.size() == 1 ? ofOne(rows, zone) : ofMany(rows);
    }

    /** What is known of one row, each value under the first preset that names its column. */
    public static List<Figure> byPreset(Table row, List<Preset> presets) {
        Map<String, List<Column>> sections = new LinkedHashMap<>();
        List<Column> left = new ArrayList<>(row.columns());
        for (Preset preset : presets) {
            List<Column> named = preset.namedIn(row).stream()
                    .map(id -> row.columns().get(row.indexOf(id)))
                    .filter(left::contains)
                    .toList();
            sections.put(preset.name(), named);
            left.removeAll(named);
        }
        sections.put("More", left);
        return sections.entrySet().stream()
                .flatMap(section -> figures(row, section.getKey(), section.getValue()).stream())
                .toList();
    }

    private static List<Figure> ofOne(Table row, ZoneId zone) {
        Column first = row.columns().getFirst();
        String name = first.unit().format(row.value(0, 0), zone);
        String heading = first.label() + " " + (first.folding() ? Column.leafOf(name) : name);
        List<Figure> figures = figures(row, heading, row.columns());
        return figures.isEmpty() ? List.of(Figure.of(heading, first.label(), first.unit(), row.value(0, 0))) : figures;
    }

    /** With dozens of columns, those that are unknown would bury the rest. */
    private static List<Figure> figures(Table row, String heading, List<Column> columns) {
        Column first = row.columns().getFirst();
        List<Figure> figures = new ArrayList<>();
        for (Column column : columns) {
            Object value = row.value(0, column.id());
            if (column.id().equals(Field.EXTRA)) {
                for (String item : column.words(value)) {
                    String[] halves = item.split("=", 2);
                    figures.add(Figure.of(heading, halves[0], Unit.TEXT, halves[1]));
                }
            } else if (value != null
                    && column.unit() != Unit.STRETCH
                    && (!column.equals(first) || column.target() != null)) {
                // The heading has the row's name already, so it stands again only as a way to its related rows.
                String label = column.equals(first) && column.target() != null
                        ? "Current " + column.target().dataset()
                        : column.label();
                Figure figure = Figure.of(heading, label, column.unit(), value);
                figures.add(column.link(value).map(figure::opening).orElse(figure));
            }
        }
        // Their own lines lead to their jobs.
        List<String> named = columns.stream()
                .filter(column -> column.target() != null)
                .flatMap(column -> column.credentials(row.value(0, column.id())).stream())
                .distinct()
                .toList();
        Column.linkToCredentials(named)
                .ifPresent(link -> figures.add(
                        Figure.of(heading, "Credentials", Unit.LIST, named).opening(link)));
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

    /** What is known of one row, as short lines for a tool tip. */
    public static List<String> lines(Table row, ZoneId zone) {
        return row.columns().stream()
                .skip(1)
                .filter(column -> row.value(0, column.id()) != null
                        && !Objects.equals(row.value(0, 0), row.value(0, column.id())))
                .map(column -> column.label() + ": " + column.unit().format(row.value(0, column.id()), zone))
                .map(line -> line.length() > 80 ? line.substring(0, 80) + "…" : line)
                .toList();
    }
}
