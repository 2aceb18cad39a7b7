package org.batchdeck.resources.internal.map;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.text.Words;

/** Reads the rows of a CSV file of racks and slots, whatever its separator and whatever stands above its heading. */
final class RackFile {
    static final String NODE = "node";
    private static final long LARGEST = 16 << 20;
    private static final Map<String, String> HEADINGS = Map.of(
            NODE,
            "(node|host)s?(name|list)?|name",
            "rack",
            "rack(name|id)?|cabinet",
            "slot",
            "slot|position|u",
            "size",
            "size|height");

    private RackFile() {}

    /**
     * @param cells by {@link #NODE} and the notes' ids, for each column that the file has
     * @param overflows whether it has more cells than the heading
     */
    record Row(long line, Map<String, String> cells, boolean overflows) {}

    static List<Row> read(Path file) {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset encoding = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : StandardCharsets.UTF_8;
            ByteBuffer content = ByteBuffer.wrap(bytes.readNBytes((int) LARGEST));
            if (bytes.read() >= 0) {
                throw Fault.badInput(file + " is larger than 16 MiB, which no list of racks is.");
            }
            return parse(encoding.newDecoder().decode(content).toString());
        } catch (CharacterCodingException e) {
            throw Fault.badInput(file + " is not UTF-8 text; save it as \"CSV UTF-8\".");
        } catch (IOException e) {
            throw Fault.badInput("Cannot read " + file, e);
        }
    }

    static List<Row> parse(String text) {
        List<String> lines = text.lines().toList();
        for (int at = 0; at < lines.size(); at++) {
            for (String separator : List.of(",", ";", "\t", "|")) {
                List<String> columns = Stream.of(lines.get(at).split(Pattern.quote(separator)))
                        .map(RackFile::columnOf)
                        .toList();
                if (columns.contains(NODE)
                        && columns.stream().anyMatch(column -> !column.isEmpty() && !column.equals(NODE))) {
                    return rows(String.join("\n", lines.subList(at, lines.size())), separator, at);
                }
            }
        }
        throw Fault.badInput(
                "The file has no heading such as node,rack,slot,size, with a column of nodes and one of the others.");
    }

    private static List<Row> rows(String text, String separator, int linesAbove) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Row> rows = new ArrayList<>();
        long line = linesAbove + 1L;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            List<String> columns = List.of();
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell ->
                                cell.replaceAll("[\\u00A0\\u200B\\uFEFF]", " ").strip())
                        .toList();
                if (columns.isEmpty()) {
                    columns = heading(cells);
                } else if (!String.join("", cells).isEmpty()
                        && !cells.getFirst().startsWith("#")
                        && !cells.stream().map(RackFile::columnOf).toList().equals(columns)) {
                    rows.add(row(line, columns, cells));
                }
                line = linesAbove + parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw Fault.badInput("Line " + line + " has a quote that does not end with its cell.");
        }
        return rows;
    }

    private static List<String> heading(List<String> cells) {
        List<String> columns = cells.stream().map(RackFile::columnOf).toList();
        for (String column : HEADINGS.keySet()) {
            if (columns.indexOf(column) != columns.lastIndexOf(column)) {
                throw Fault.badInput("Both " + Words.quote(cells.get(columns.indexOf(column))) + " and "
                        + Words.quote(cells.get(columns.lastIndexOf(column))) + " could be the column of the " + column
                        + "; rename one.");
            }
        }
        return columns;
    }

    private static Row row(long line, List<String> columns, List<String> cells) {
        Map<String, String> values = new HashMap<>();
        for (int at = 0; at < columns.size(); at++) {
            values.put(columns.get(at), at < cells.size() ? cells.get(at) : "");
        }
        values.remove("");
        return new Row(line, values, cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty()));
    }

    /** Empty for a column that does not matter here. */
    private static String columnOf(String heading) {
        String word = heading.toLowerCase(Locale.ROOT).replaceAll("\\(.*\\)|[^a-z]", "");
        return HEADINGS.entrySet().stream()
                .filter(known -> word.matches(known.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }
}
