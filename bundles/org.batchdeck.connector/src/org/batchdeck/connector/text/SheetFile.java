package org.batchdeck.connector.text;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.batchdeck.connector.Fault;

/**
 * Reads a CSV file as a spreadsheet saves it, whatever its separator and whatever stands above its heading.
 *
 * @param key the column that a heading must have, beside another that is known
 * @param columnOf gives the id of a column from its heading; empty for one that does not matter
 * @param expected ends the sentence "The file has no heading …"
 */
public record SheetFile(String key, UnaryOperator<String> columnOf, String expected) {
    private static final int LARGEST = 16 << 20;

    /**
     * @param cells by their columns' ids, for each known column that the file has
     * @param overflows whether it has more cells than the heading
     */
    public record Row(long line, Map<String, String> cells, boolean overflows) {}

    /** @param ignored the headings of the columns that are not known */
    public record Sheet(List<Row> rows, List<String> ignored, String separator) {}

    /** @throws Fault as bad input, also when there are no rows */
    public Sheet read(Path file) {
        Sheet sheet = parse(textOf(file));
        if (sheet.rows().isEmpty()) {
            throw Fault.badInput(file + " has no rows under its heading.");
        }
        return sheet;
    }

    public Sheet parse(String text) {
        List<String> lines = text.lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            for (String separator : List.of(",", ";", "\t", "|")) {
                List<String> columns = Stream.of(lines.get(at).split(Pattern.quote(separator)))
                        .map(columnOf)
                        .toList();
                if (columns.contains(key)
                        && columns.stream().anyMatch(column -> !column.isEmpty() && !column.equals(key))) {
                    return sheet(String.join("\n", lines.subList(at, lines.size())), separator, at);
                }
            }
        }
        throw Fault.badInput("The file has no heading " + expected + ".");
    }

    private static String textOf(Path file) {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset encoding = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : StandardCharsets.UTF_8;
            ByteBuffer content = ByteBuffer.wrap(bytes.readNBytes(LARGEST));
            if (bytes.read() >= 0) {
                throw Fault.badInput(file + " is larger than 16 MiB, which no such list is.");
            }
            return encoding.newDecoder().decode(content).toString();
        } catch (CharacterCodingException e) {
            throw Fault.badInput(file + " is not UTF-8 text; save it as \"CSV UTF-8\".");
        } catch (IOException e) {
            throw Fault.badInput("Cannot read " + file, e);
        }
    }

    private Sheet sheet(String text, String separator, int linesAbove) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        List<String> heading = List.of();
        long line = linesAbove + 1L;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<String> columns = List.of();
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell ->
                                cell.replaceAll("[\\u00A0\\u200B\\uFEFF]", " ").strip())
                        .toList();
                if (columns.isEmpty()) {
                    heading = cells;
                    columns = columnsOf(cells);
                } else if (!String.join("", cells).isEmpty()
                        && !cells.getFirst().startsWith("#")
                        && !repeats(cells, columns)) {
                    rows.add(row(line, columns, cells));
                }
                line = linesAbove + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Fault.badInput("Line " + line + " has a quote that does not end with its cell.");
        }
        return new Sheet(
                rows,
                heading.stream()
                        .filter(cell -> !cell.isEmpty() && columnOf.apply(cell).isEmpty())
                        .toList(),
                separator);
    }

    /** Files that were joined have their heading more than once. */
    private boolean repeats(List<String> cells, List<String> columns) {
        return cells.size() == columns.size()
                && IntStream.range(0, cells.size())
                        .allMatch(at -> columnOf.apply(cells.get(at)).equals(columns.get(at)));
    }

    private List<String> columnsOf(List<String> cells) {
        List<String> columns = cells.stream().map(columnOf).toList();
        for (String column : columns) {
            if (!column.isEmpty() && columns.indexOf(column) != columns.lastIndexOf(column)) {
                throw Fault.badInput("Both " + Words.quote(cells.get(columns.indexOf(column))) + " and "
                        + Words.quote(cells.get(columns.lastIndexOf(column))) + " could be the column of the " + column
                        + "; rename one.");
            }
        }
        return columns;
    }

    private static Row row(long line, List<String> columns, List<String> cells) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int at = 0; at < columns.size(); at++) {
            values.put(columns.get(at), at < cells.size() ? cells.get(at) : "");
        }
        values.remove("");
        return new Row(line, values, cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty()));
    }
}
