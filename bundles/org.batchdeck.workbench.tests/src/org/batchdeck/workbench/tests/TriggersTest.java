package org.batchdeck.workbench.tests;

import java.util.stream.Stream;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TriggersTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aTriggerIsMadeInAReservationsEditorThenEditedAndDeleted() {
        UI.switchTo("demo");
        UI.menu("Workload", "Reservations");
        NatTable reservations = UI.table();
        UI.await("a reservation", () -> reservations.getRowCount() > 1);
        UI.click(reservations, 1, 1);
        UI.press(UI.chip("Open"));
        UI.press(UI.chip("Triggers"));
        UI.press(UI.chip("New Trigger…"));
        UI.fill("name", "warn-owners");
        UI.fill("offset", "-1h");

        UI.press(UI.chip("What"));
        UI.fill("to", "ops@example.org");
        run("Continue");
        awaitRow("reservation start -1h");

        UI.menu("Diagnostics", "Triggers");
        UI.click(awaitRow("reservation start -1h"), 1, 1);
        UI.press(UI.chip("Edit…"));
        UI.fill("offset", "5m");
        run("Continue");
        awaitRow("reservation start 5m");
        UI.screenshot("Triggers");
        UI.press(UI.chip("Delete…"));
        run();

        UI.menu("Diagnostics", "Alerts");
        UI.press(UI.chip("Notification…"));
        UI.fill("webhook", "secret:absent");
        UI.button("Send a Test");
        UI.sees("cannot be read");

        UI.button("Cancel");
    }

    private static NatTable awaitRow(String when) {
        NatTable table = UI.table();
        UI.await(
                "the trigger's row",
                () -> Workbench.rowsOf(table).stream().anyMatch(row -> when.equals(row.get("When"))));
        return table;
    }

    private static void run(String... first) {
        Stream.of(first).forEach(UI::button);
        UI.button("Run");
        UI.sees(": done");
        UI.button("Close");
    }
}
