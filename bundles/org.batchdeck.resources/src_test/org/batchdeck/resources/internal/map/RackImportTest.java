package org.batchdeck.resources.internal.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.text.SheetFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RackImportTest {
    @TempDir
    Path folder;

    @Test
    void aSpreadsheetsFileReadsLikeACleanOne() throws IOException {
        List<String> clean =
                read("node,rack,slot,size\n\"n[1,3]\",Hall ä,10,2\n").described();
        assertThat(clean)
                .containsExactly(
                        "n1: rack n1-40, slot 1 → rack Hall ä, slot 10, size 2",
                        "n3: rack n1-40, slot 3 → rack Hall ä, slot 12, size 2");
        String saved =
                "\uFEFFMachine room;;;;\r\n\r\nOwner;Host name;Rack;Size (U);Slot\r\nana; N[1,3].example.org ;\"Hall ä\";2,0;U10\r\n;;;;\r\n";
        for (Charset encoding : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
            assertThat(of(RackFile.read(Files.writeString(folder.resolve("racks.csv"), saved, encoding)))
                            .described())
                    .isEqualTo(clean);
        }
    }

    @Test
    void badRowsAreNamedByLineAndTheRestCount() {
        RackImport read = read(
                "title\nnode,rack,slot\nn1,A,1\n\nn[2-5],A,2\nn2,A,1.5\nn1,B,1\nn[2,3],A,2\n,A,1\nn[2-3],A,100\nn3,A,1\nn4,,\n");
        assertThat(read.rejects())
                .containsExactly(
                        "Line 5: There is no node n5.",
                        "Line 6: The slot \"1.5\" is not a whole number from 1 to 100.",
                        "Line 7: Line 3 has put n1 elsewhere already.",
                        "Line 8: It has more cells than the heading; put a host list with commas in quotes.",
                        "Line 9: It names no node.",
                        "Line 10: n3 would be in slot 101, but slots run from 1 to 100.");
        assertThat(read.moves())
                .extracting(move -> move.node() + " " + move.to().rack())
                .containsExactly("n1 A", "n3 A", "n4 n1-40");
        assertThat(read.summary().getLast()).endsWith("side by side: n1, n3.");
    }

    @Test
    void aFileThatCannotBeUnderstoodIsRefused() {
        assertThatThrownBy(() -> read("n1,A,1\n")).hasMessageContaining("no heading");
        assertThatThrownBy(() -> read("node,rack\nn1,A\nn2,\"A\nn3,B\n")).hasMessageStartingWith("Line 3 has a quote");
        assertThatThrownBy(() -> read("node,host,rack\n")).hasMessageContaining("rename one");
    }

    private static RackImport read(String text) {
        return of(RackFile.parse(text));
    }

    private static RackImport of(List<SheetFile.Row> rows) {
        return new RackImport(rows, List.of("n1", "n2", "n3", "n4"), new Notes(Map.of("n4", Map.of("rack", "Z"))));
    }
}
