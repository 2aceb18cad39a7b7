package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.batchdeck.connector.model.Status;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NodesTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @BeforeEach
    void showTheDemo() {
        UI.switchTo("demo");
    }

    @AfterEach
    void clearTheFilters() {
        for (String view : List.of("Queues", "Nodes")) {
            UI.menu("Resources", view);
            UI.filter("");
        }
    }

    @Test
    void aNodeIsDrainedEditedAndResumedAndItsEditorTellsOfIt() {
        UI.menu("Resources", "Nodes");
        UI.filter("state:allocated");
        String name = (String) select("State", "allocated").get("Node");
        UI.filter("name:" + name);

        UI.press(UI.chip("Mark Down…"));
        UI.fill("reason", "smoke");
        UI.button("Continue");
        UI.button("Run…");
        UI.sees("This kills ");
        assertFalse(isEnabled("Run"));
        UI.screenshot("Node-confirmation");
        UI.button("Cancel");

        UI.menu("Resources", "Act on Nodes");
        UI.fill("hosts", name);
        UI.fill("reason", "bad DIMM");

        run();
        select("Reason", "bad DIMM");

        UI.press(UI.chip("Open"));
        UI.figure("Description//Rack");
        UI.screenshot("Node-editor");
        Chip events = UI.chip("Events");
        UI.press(events);
        UI.find(
                NatTable.class,
                "the drain among its events",
                table -> Workbench.rowsOf(table).stream()
                        .anyMatch(row -> String.valueOf(row.get("Event")).contains("bad DIMM")));
        UI.screenshot("Node-events");
        UI.press(UI.find(
                Chip.class, "the tab", chip -> chip.text().equals("Graphs") && chip.getParent() == events.getParent()));
        UI.sees(name + ": Memory");
        UI.screenshot("Node-graphs");

        UI.menu("Resources", "Nodes");
        select("Reason", "bad DIMM");
        UI.press(UI.chip("Edit…"));
        assertFalse(isEnabled("Continue"));
        UI.fill("weight", 77);
        UI.sees("Edit node " + name + " •");
        UI.screenshot("Node-edit");
        run("Undo…", "Run");

        UI.press(UI.chip("Resume"));
        UI.button("Run");
        UI.sees("1 done");
        UI.button("Close");
    }

    @Test
    void queuesAreEditedInBulkAndTheEditIsUndone() {
        UI.menu("Resources", "Queues");
        select("State", "open");
        UI.send(UI.table(), SWT.KeyDown, event -> {
            event.keyCode = 'a';
            event.stateMask = SWT.MOD1;
        });
        UI.sees("rows together");
        UI.press(UI.chip("Edit…"));
        UI.fill("priority", 77);
        UI.screenshot("Queue-edit");
        run("Undo…", "Run");
    }

    /** Sends the form, runs its change, and presses further buttons. */
    private static void run(String... then) {
        UI.button("Continue");
        UI.button("Run");
        UI.sees(" done.");
        Stream.of(then).forEach(UI::button);
        UI.sees(" done.");
        UI.button("Close");
    }

    private static boolean isEnabled(String label) {
        Button found = UI.find(
                Button.class,
                label + " within its dialog",
                button -> button.getText().equals(label)
                        && button.getShell()
                                .getClientArea()
                                .contains(button.getParent().getLocation()));
        return UI.ui(found::isEnabled);
    }

    private static Map<Object, Object> select(String column, String value) {
        NatTable table = UI.table();
        Map<Object, Object> first = UI.await(
                column + " " + value,
                () -> Workbench.rowsOf(table).stream()
                        .limit(1)
                        .filter(row -> value.equals(
                                row.get(column) instanceof Status status ? status.word() : row.get(column)))
                        .findFirst()
                        .orElse(null));
        UI.click(table, 1, 1);
        return first;
    }
}
