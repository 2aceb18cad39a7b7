package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PoliciesTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aWeightReranksTheQueueIsSavedAndIsReverted() {
        UI.switchTo("demo");

        UI.menu("Policies", "Fair Share");
        seesColumn("Factor");

        UI.press(UI.chip("Chart"));
        UI.sees("Target and usage by user");
        UI.screenshot("Fair-share-chart");
        UI.press(UI.chip("Windows"));
        seesColumn("This window");

        UI.press(UI.chip("Tree"));

        UI.menu("Policies", "Priorities");
        UI.sees("Priority of ");
        UI.click(seesColumn("Rank"), 1, 1);
        UI.sees("Priority of job ");
        UI.screenshot("Priorities");
        UI.press(UI.chip("Edit Priority…"));
        UI.sees("The order of the ");
        UI.press(UI.find(
                Chip.class,
                "the editor's tab",
                chip -> chip.text().equals("Resources") && chip.getShell().getParent() != null));
        UI.fill("cores-weight", "100000");
        NatTable queue = seesColumn("Gain");
        UI.await(
                "a priority of at least one core",
                () -> Workbench.rowsOf(queue).getFirst().get("Priority") instanceof BigDecimal priority
                        && priority.longValue() > 50_000);
        UI.screenshot("Priority-editor");

        UI.button("Continue");
        run();

        UI.menu("Policies", "Policy History");
        NatTable history = seesColumn("Before");
        assertEquals(
                "100000",
                UI.await(
                        "the new value",
                        () -> Workbench.rowsOf(history).getFirst().get("After")));
        UI.click(history, 1, 1);
        UI.press(UI.chip("Revert…"));
        run();
        UI.await(
                "the revert's row",
                () -> "revert".equals(Workbench.rowsOf(history).getFirst().get("Action")));

        UI.menu("Policies", "Settings");
        UI.press(UI.chip("Backfill"));
        seesColumn("Usual");
        UI.screenshot("Policy-settings");
        UI.press(UI.chip("All"));
    }

    private static void run() {
        UI.button("Run");
        UI.sees("policy: done");
        UI.button("Close");
    }

    private static NatTable seesColumn(String heading) {
        return UI.find(
                NatTable.class,
                heading,
                table -> table.getRowCount() > 1
                        && Workbench.rowsOf(table).getFirst().containsKey(heading));
    }
}
