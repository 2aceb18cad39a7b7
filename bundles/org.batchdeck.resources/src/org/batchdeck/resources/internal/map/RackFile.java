package org.batchdeck.resources.internal.map;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.batchdeck.connector.text.SheetFile;

/** The columns of a CSV file of racks and slots: {@link #NODE}, and the notes' ids. */
final class RackFile {
    static final String NODE = "node";
    private static final Map<String, String> HEADINGS = Map.of(
            NODE,
            "(node|host)s?(name|list)?|name",
            "rack",
            "rack(name|id)?|cabinet",
            "slot",
            "slot|position|u",
            "size",
            "size|height");
    private static final SheetFile FILE = new SheetFile(
            NODE, RackFile::columnOf, "such as node,rack,slot,size, with a column of nodes and one of the others");

    private RackFile() {}

    static List<SheetFile.Row> read(Path file) {
        return FILE.read(file).rows();
    }

    static List<SheetFile.Row> parse(String text) {
        return FILE.parse(text).rows();
    }

    private static String columnOf(String heading) {
        String word = heading.toLowerCase(Locale.ROOT).replaceAll("\\(.*\\)|[^a-z]", "");
        return HEADINGS.entrySet().stream()
                .filter(known -> word.matches(known.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("");
    }
}
