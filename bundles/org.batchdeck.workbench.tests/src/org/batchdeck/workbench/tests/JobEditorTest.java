package org.batchdeck.workbench.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.batchdeck.connector.model.Status;
import org.batchdeck.ui.look.Chip;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class JobEditorTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @BeforeEach
    void showTheDemo() {
        UI.switchTo("demo");
    }

    @AfterEach
    void clearTheFilter() {
        UI.menu("Workload", "Jobs");
        UI.filter("");
    }

    @Test
    void aRunningJobOpensWithItsScriptAndOutput() {
        Object id = first("Jobs", "state:running array:? run>1h", "running");

        UI.send(UI.table(), SWT.KeyDown, event -> event.keyCode = SWT.CR);

        UI.figure("Used resources//Core-seconds");
        UI.chip("Suspend");
        UI.screenshot("Job-editor");
        UI.press(UI.chip("Script"));
        UI.find(StyledText.class, "the script of " + id, text -> text.getText().startsWith("#!"));
        UI.press(UI.chip("Output"));
        UI.find(
                StyledText.class,
                "the output",
                text -> text.getLineCount() > 2 && !text.getText().startsWith("#!"));
        UI.screenshot("Job-output");
    }

    @Test
    void theFinishedViewSearchesBeyondTheRowsThatItShows() {
        first("Finished", "state:timeout end<-60d", "timeout");

        UI.press(UI.chip("Open"));

        Chip used = UI.figure("Times//Limit used");
        assertTrue(UI.ui(used::text).startsWith("100."));
    }

    @Test
    void aPastMomentIsMarkedShowsWhatRanThenAndCannotBeChanged() {
        Chip moment = UI.find(Chip.class, "the time control", chip -> "moment".equals(chip.getData("id")));
        UI.dropDown(moment, "A Week Ago");
        UI.sees("PAST: ");

        first("Jobs", "state:running start<-7d", "running");

        assertEquals("The past cannot be changed.", UI.ui(UI.chip("Cancel")::getToolTipText));
        UI.screenshot("Past");
        UI.dropDown(moment, "Now");
        UI.sees("live, ");
    }

    private static Object first(String view, String filter, String state) {
        UI.menu("Workload", view);
        UI.filter(filter + " array:?");
        NatTable table = UI.table();
        UI.await(
                "only " + state + " jobs",
                () -> table.isVisible()
                        && Workbench.rowsOf(table).stream()
                                .allMatch(row -> row.get("State") instanceof Status status
                                        && status.word().equals(state)
                                        && !row.get("Job").toString().contains("×")));
        UI.click(table, 1, 1);
        return UI.await("a cell", () -> table.getDataValueByPosition(0, 1));
    }
}
