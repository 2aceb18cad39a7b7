package org.batchdeck.connector.dataset;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.batchdeck.connector.model.Status;
import org.jspecify.annotations.Nullable;

/** Writes a table: aligned for people, or with exact values for programs. */
public enum TableFormat {
    TABLE,
    /** A header of column ids, then plain values; an unknown one is empty. */
    CSV,
    /** An array of objects keyed by column id. */
    JSON,
    /** As CSV, but separated by tabs, which is what a spreadsheet expects from the clipboard. */
    TSV;

    private static final int WIDEST_PADDING = 60;

    /** Writes and flushes, leaving the writer open. */
    public void write(Table table, ZoneId zone, Writer out) throws IOException {
        switch (this) {
            case TABLE -> aligned(table, zone, out);
            case CSV -> separated(table, zone, ',', out);
            case TSV -> separated(table, zone, '\t', out);
            case JSON -> json(table, zone, out);
        }
        out.flush();
    }

    public String text(Table table, ZoneId zone) {
        StringWriter text = new StringWriter();
        try {
            write(table, zone, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void aligned(Table table, ZoneId zone, Writer out) throws IOException {
        List<Column> columns = table.columns();
        List<String[]> lines = new ArrayList<>();
        lines.add(columns.stream()
                .map(column -> column.id().toUpperCase(Locale.ROOT))
                .toArray(String[]::new));
        for (int row = 0; row < table.size(); row++) {
            String[] cells = new String[columns.size()];
            for (int index = 0; index < cells.length; index++) {
                cells[index] = columns.get(index).unit().format(table.value(row, index), zone);
            }
            lines.add(cells);
        }
        int[] widths = IntStream.range(0, columns.size())
                .map(index -> lines.stream()
                        .mapToInt(cells -> Math.min(WIDEST_PADDING, cells[index].length()))
                        .max()
                        .orElse(0))
                .toArray();
        for (String[] cells : lines) {
            StringJoiner line = new StringJoiner("  ");
            for (int index = 0; index < cells.length; index++) {
                String padding = " ".repeat(Math.max(0, widths[index] - cells[index].length()));
                line.add(columns.get(index).unit().isNumeric() ? padding + cells[index] : cells[index] + padding);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }

    private static void separated(Table table, ZoneId zone, char separator, Writer out) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setRecordSeparator('\n')
                .get();
        format.printRecord(out, table.columns().stream().map(Column::id).toArray());
        Object[] cells = new Object[table.columns().size()];
        for (int row = 0; row < table.size(); row++) {
            for (int index = 0; index < cells.length; index++) {
                cells[index] = switch (plain(table.value(row, index), zone)) {
                    case null -> "";
                    case BigDecimal number -> number.toPlainString();
                    case String text -> inert(text);
                    case List<?> items ->
                        inert(items.stream().map(String::valueOf).collect(Collectors.joining(",")));
                    case Object other -> other;
                };
            }
            format.printRecord(out, cells);
        }
    }

    /** A spreadsheet runs a cell that starts like a formula, even a quoted one; an apostrophe keeps it text. */
    private static String inert(String text) {
        String start = text.stripLeading();
        return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
    }

    private static void json(Table table, ZoneId zone, Writer out) throws IOException {
        JsonGenerator json =
                new JsonFactory().createGenerator(out).enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);
        json.writeStartArray();
        for (int row = 0; row < table.size(); row++) {
            json.writeStartObject();
            for (int index = 0; index < table.columns().size(); index++) {
                json.writeFieldName(table.columns().get(index).id());
                Object value = plain(table.value(row, index), zone);
                if (value instanceof List<?> items) {
                    json.writeArray(items.stream().map(String::valueOf).toArray(String[]::new), 0, items.size());
                } else {
                    json.writeObject(value);
                }
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.flush();
        out.append('\n');
    }

    private static @Nullable Object plain(@Nullable Object value, ZoneId zone) {
        return switch (value) {
            case null -> null;
            case Quantity quantity -> plain(quantity.value(), zone);
            case Stretch stretch -> stretch.toString();
            case Track track -> track.words();
            case Status status -> status.word();
            case Instant time ->
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        time.truncatedTo(ChronoUnit.SECONDS).atZone(zone));
            case Double number ->
                Double.isFinite(number) ? BigDecimal.valueOf(number).stripTrailingZeros() : null;
            default -> value;
        };
    }
}
