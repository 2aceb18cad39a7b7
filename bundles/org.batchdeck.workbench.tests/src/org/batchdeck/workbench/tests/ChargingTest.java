package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChargingTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aRateIsAddedAndAStatementIsReadAndExported() throws IOException {
        UI.switchTo("demo");
        UI.menu("Organization", "Rates");
        UI.press(UI.chip("New Rules…"));
        UI.sees("until the next rules begin");
        UI.screenshot("Rates-rules");
        UI.button("Cancel");
        UI.press(UI.chip("New Rate…"));
        UI.fill("queue", "short");
        UI.fill("core-hour", "0.0475");
        UI.screenshot("Rates-new");
        UI.button("Preview");
        UI.sees("to 0.0475 per core-hour");
        UI.button("Run");
        UI.find(
                NatTable.class,
                "the new rate",
                table -> Workbench.rowsOf(table).stream()
                        .anyMatch(row -> "0.0475".equals(String.valueOf(row.get("Core-hour")))));
        UI.button("Undo…");
        UI.button("Run");
        UI.sees("queue=short: done");
        UI.button("Close");
        UI.screenshot("Rates");

        UI.menu("Organization", "Statements");
        UI.press(UI.chip("Close Month…"));
        UI.fill("month", "this-month");
        UI.button("Preview");
        UI.sees("is not over");
        UI.fill("month", "last-month");
        UI.button("Preview");
        UI.sees("10 statements");
        UI.screenshot("Statements-close");
        UI.button("Close");
        Path file = UI.folder().resolve("charges.csv");
        UI.press(UI.chip("Export for Finance…"));
        UI.fill("file", file);
        UI.button("Export");
        UI.sees("Wrote ");
        UI.button("Close");
        assertTrue(Files.readString(file).contains(",chemistry,open,usage,"));
        UI.click(UI.table(), 0, 2);
        Chip open = UI.chip("Open");
        UI.screenshot("Statements");
        UI.press(open);
        UI.press(UI.chip("Lines"));
        UI.find(
                NatTable.class,
                "its lines",
                table -> Workbench.rowsOf(table).stream().anyMatch(row -> "core-hour".equals(row.get("Resource"))));
        UI.screenshot("Statement-lines");
        UI.menu("Window", "Dark");
        UI.menu("Organization", "Rates");
        UI.chip("New Rate…");
        UI.screenshot("Dark-Rates");
        UI.menu("Window", "Light");
    }
}
