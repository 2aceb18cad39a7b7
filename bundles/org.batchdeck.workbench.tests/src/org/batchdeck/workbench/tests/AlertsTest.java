package org.batchdeck.workbench.tests;

import java.util.stream.Stream;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AlertsTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    /** The demo starts with an unused reservation, which may be less than an hour old. */
    @Test
    void aCountLeadsToAnAlertThatIsAcknowledgedSilencedAndTunedAway() {
        UI.switchTo("demo");
        UI.menu("Diagnostics", "Rules");
        UI.filter("id:reservation-unused");
        tune("1s");
        select("Thresholds", "[after=1s]");
        UI.filter("");
        UI.menu("Window", "Overview");
        Chip count = UI.figure("Open alerts/Allocation/Warning");

        UI.press(count);
        UI.sees("state:open severity:warning category:allocation");
        UI.filter("rule:reservation-unused subject:vendor-test");
        select("State", "open");
        UI.press(UI.chip("Acknowledge…"));
        UI.fill("ticket", "HPC-812");
        run("Continue");
        select("State", "acknowledged");
        UI.press(UI.chip("Silence…"));
        UI.fill("for", "2h");

        run("Continue");
        select("State", "silenced");
        UI.filter("");
        UI.screenshot("Alerts");

        UI.menu("Diagnostics", "Silences");
        select("Covers", "reservation-unused of vendor-test");
        UI.press(UI.chip("End Silence…"));
        run();

        UI.menu("Diagnostics", "Rules");

        UI.filter("id:reservation-unused");
        tune("3650d");
        select("Alerts", "0");
        tune("");
        UI.filter("");
        UI.menu("Diagnostics", "Alert History");
        UI.filter("state:cleared ticket:HPC-812");
        select("State", "cleared");
        UI.filter("");
    }

    private static void tune(String after) {
        select("Rule", "reservation-unused");
        UI.press(UI.chip("Edit Thresholds…"));
        UI.fill("after", after);
        run("Continue");
    }

    /** The only row, once it has this value. */
    private static void select(String column, String value) {
        NatTable table = UI.table();
        UI.await(
                column + " " + value,
                () -> table.getRowCount() == 2
                        && String.valueOf(Workbench.rowsOf(table).getFirst().get(column))
                                .equalsIgnoreCase(value));
        UI.click(table, 1, 1);
    }

    private static void run(String... first) {
        Stream.of(first).forEach(UI::button);
        UI.button("Run");
        UI.sees(": done");
        UI.button("Close");
    }
}
