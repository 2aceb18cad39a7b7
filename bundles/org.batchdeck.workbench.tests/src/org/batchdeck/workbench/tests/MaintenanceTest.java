package org.batchdeck.workbench.tests;

import java.util.stream.Stream;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.custom.StyledText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MaintenanceTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aWindowLeadsFromItsReservationToTheReturnOfItsNodes() {
        UI.switchTo("demo");
        UI.menu("Resources", "Maintenance");
        UI.press(UI.chip("Plan Maintenance…"));
        UI.fill("name", "firmware");
        UI.fill("hosts", "r03n[01-08]");
        UI.fill("start", "+2h");
        UI.fill("duration", "3h");
        UI.fill("purpose", "new firmware for the switches");
        UI.screenshot("Maintenance-plan");
        run("Continue");
        UI.click(UI.table(), 1, 1);
        UI.press(UI.chip("2 Drain…"));
        run();
        NatTable table = UI.table();
        UI.await(
                "its drains",
                () -> Workbench.rowsOf(table).getFirst().get("Drained by it") instanceof Integer drained
                        && drained > 0);
        UI.screenshot("Maintenance");
        UI.press(UI.chip("Open"));
        UI.press(UI.chip("Notice"));
        UI.find(StyledText.class, "the notice", text -> text.getText().contains("new firmware for the switches"));
        UI.screenshot("Maintenance-notice");
        UI.press(UI.chip("4 Finish…"));
        run();
    }

    private static void run(String... first) {
        Stream.of(first).forEach(UI::button);
        UI.button("Run");
        UI.sees(": done");
        UI.button("Close");
    }
}
