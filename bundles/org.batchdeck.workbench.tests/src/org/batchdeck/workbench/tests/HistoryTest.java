package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HistoryTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aLogIsImportedShownReportedAndUndone() throws IOException {
        Path log = Files.writeString(UI.folder().resolve("sacct.txt"), """
                JobID|User|Account|Start|End|Elapsed|State|AllocCPUS
                1|u1|phys|2026-03-10T08:00:00|2026-03-10T09:00:00|01:00:00|COMPLETED|4
                1.batch||phys|2026-03-10T08:00:00|2026-03-10T09:00:00|01:00:00|COMPLETED|4
                2|u2|phys|2026-03-10T08:00:00|2026-03-10T10:00:00|02:00:00|FAILED|8
                3|u2|phys|2026-03-10T08:00:00|whenever|02:00:00|FAILED|8
                """);
        UI.menu("File", "Import History");
        UI.fill("cluster", "archive");
        UI.fill("file", UI.folder().resolve("absent.txt"));
        UI.button("Import");
        UI.sees("there is no such file");
        UI.fill("file", log);
        UI.button("Import");
        UI.sees("2 records added to archive, 0 already known, 1 skipped (1 step, 0 not ended), 1 rejected.");
        UI.sees("sacct.txt, line 5: ");
        UI.button("Close");

        UI.chip("1 row");
        UI.find(
                NatTable.class,
                "20 core-hours",
                table -> Double.valueOf(20)
                        .equals(Workbench.rowsOf(table).getFirst().get("Core-hours")));
        UI.dropDown(UI.chip("By account"), "user");
        UI.chip("2 rows");
        UI.dropDown(UI.chip("By user"), "account");

        Path html = Files.writeString(UI.folder().resolve("usage.html"), "older");
        UI.menu("File", "Export Report");
        UI.fill("report", "usage");
        UI.fill("file", html);
        UI.button("Export");
        UI.sees("exists already");
        assertEquals("older", Files.readString(html));
        UI.button("Replace It");
        UI.sees("Written to");
        UI.button("Close");
        assertTrue(Files.readString(html).contains("72,000"));

        Path pdf = UI.folder().resolve("usage.pdf");
        UI.press(UI.chip("Export Report…"));
        UI.fill("file", pdf);
        UI.button("Export");
        UI.sees("Written to");
        UI.button("Close");
        assertTrue(Files.readString(pdf, StandardCharsets.ISO_8859_1).startsWith("%PDF"));

        UI.menu("File", "Undo an Import");
        UI.button("Undo Import");
        UI.button("Close");
        UI.sees("No usage");
    }
}
