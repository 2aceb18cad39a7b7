package org.batchdeck.workbench.tests;

import java.util.List;
import org.batchdeck.connector.model.Status;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReservationTest {

    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aSeriesIsCreatedDisabledAndBroughtBackByUndo() {
        UI.switchTo("demo");
        UI.menu("Workload", "New Reservation");
        UI.fill("name", "seminar");
        UI.fill("start", "+40d");
        UI.fill("duration", "2h");
        UI.fill("repeat", "weekly");
        UI.press(UI.find(
                Chip.class,
                "the page",
                chip -> chip.text().equals("Resources") && chip.getShell().getParent() != null));
        UI.fill("nodes", 1);
        UI.button("Find Resources");
        UI.sees("Free at that time: 1 node");
        UI.button("Continue");
        UI.button("Run");
        UI.sees("seminar: done");
        UI.button("Close");

        UI.menu("Workload", "Recurring");
        UI.filter("name:seminar");
        seesState("enabled");
        UI.click(UI.table(), 2, 1);
        UI.press(UI.chip("Disable"));
        UI.button("Run");
        seesState("disabled");
        UI.button("Undo…");
        UI.button("Run");
        seesState("enabled");
        UI.button("Close");

        UI.menu("Workload", "Calendar");
        UI.send(
                UI.find(Canvas.class, "the calendar", canvas -> "calendar".equals(canvas.getData("id"))),
                SWT.KeyDown,
                event -> event.keyCode = SWT.ARROW_RIGHT);
        UI.chip("Modify…");
        UI.screenshot("Reservation-calendar");
    }

    private static void seesState(String state) {
        UI.find(
                NatTable.class,
                state,
                table -> Workbench.rowsOf(table).stream()
                        .map(row -> row.get("Series") + " "
                                + (row.get("State") instanceof Status status ? status.word() : ""))
                        .toList()
                        .equals(List.of("seminar " + state)));
    }
}
