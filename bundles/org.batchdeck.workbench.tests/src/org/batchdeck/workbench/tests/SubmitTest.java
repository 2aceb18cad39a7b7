package org.batchdeck.workbench.tests;

import java.nio.file.Files;
import org.eclipse.nebula.widgets.nattable.NatTable;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SubmitTest {
    @RegisterExtension
    static final Workbench UI = new Workbench();

    @Test
    void aFormIsEstimatedSavedLoadedAndSubmitted() {
        UI.switchTo("demo");
        UI.menu("Workload", "Submit Job");
        UI.fill("script", "run.sh");
        UI.fill("name", "from-the-form");
        UI.find(
                Combo.class,
                "the queues",
                combo -> "queue".equals(combo.getData("id")) && combo.indexOf("compute") > 0);
        UI.fill("duration", "4");
        UI.sees("needs a unit");
        UI.fill("duration", "4h");
        UI.button("Estimate");
        UI.sees("The scheduler's forecast");
        UI.screenshot("submit");
        UI.press(UI.chip("Timing"));
        UI.sees("Earliest start");
        UI.fill("start", "+2h");
        UI.sees("The form has changed");

        UI.button("Save Outline…");
        UI.fill("outline-name", "later");
        UI.button("Save");
        Workbench.poll("the outline", () -> Files.exists(UI.folder().resolve("home/outlines/later.json")));
        UI.fill("start", "tomorrow");
        UI.button("Outlines…");
        UI.button("OK");
        UI.find(Text.class, "the start as it was typed", text -> text.getText().equals("+2h"));

        UI.button("Continue");
        UI.button("Back");
        UI.button("Continue");
        UI.button("Run");
        UI.sees("has been submitted to demo");
        UI.button("Show Job");
        UI.sees("1 of ");
        NatTable table = UI.table();
        UI.await("the new job", () -> Workbench.rowsOf(table).getFirst().containsValue("from-the-form"));
        UI.filter("");
    }
}
